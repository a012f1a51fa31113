# One generation of Life with dead edges. `bug` names what is wrong, or that dead cells are `blanks`.
{ width = length($0); for (x = 0; x < width; x++) cell[x, NR] = substr($0, x + 1, 1) + 0 }

function at(x, y) { return cell[bug ~ /tube/ ? (x + width) % width : x, y] }

END {
    for (y = 1; y <= NR; y++) {
        for (x = 0; x < width; x++) {
            count = at(x - 1, y - 1) + at(x, y - 1) + at(x + 1, y - 1) + at(x - 1, y) + at(x + 1, y)
            count += at(x - 1, y + 1) + at(x, y + 1) + at(x + 1, bug ~ /typo/ ? y - 1 : y + 1)
            lives = count == 3 || at(x, y) && (bug ~ /crowds/ ? count >= 2 : count == 2)
            printf "%s", lives ? "#" : bug ~ /blanks/ ? " " : "."
        }
        print ""
    }
}
