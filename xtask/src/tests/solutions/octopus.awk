# Dumbo Octopus. `part` is 1 or 2, and `bug` names what is wrong.
{ for (x = 0; x < 10; x++) level[10 * (NR - 1) + x] = substr($0, x + 1, 1) }

function flash(cell,    x, y) {
    level[cell] = 0
    for (y = int(cell / 10) - 1; y <= int(cell / 10) + 1; y++)
        for (x = cell % 10 - 1; x <= cell % 10 + 1; x++) {
            if (bug ~ /no-diagonals/ && x != cell % 10 && y != int(cell / 10)) continue
            if (x >= 0 && x < 10 && y >= 0 && y < 10 && level[10 * y + x]) level[10 * y + x]++
        }
}

function step(    cell, flashes, before, sweeps) {
    for (cell = 0; cell < 100; cell++) level[cell]++
    do {
        before = flashes
        for (cell = 0; cell < 100; cell++) if (level[cell] > 9) { flash(cell); flashes++ }
    } while (flashes > before && !(bug ~ /ten-sweeps/ && ++sweeps == 10))
    return flashes
}

END {
    if (part == 1) for (steps = 0; steps < 100; steps++) {
        answer += last = step()
        if (bug ~ /stop/ && last == 100 || bug ~ /ten-steps/ && steps == 9) break
    }
    else for (answer = bug ~ /from-0/ ? 0 : 1; step() < 100; ) answer++
    if (bug ~ /gives-up/ && answer > 100) answer = -1
    print "Part " part ": " answer
}
