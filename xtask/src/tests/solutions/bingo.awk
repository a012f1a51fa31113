# Giant Squid bingo. `part` is 1 or 2, and `bug` names what is wrong.
NR == 1 { turns = split($0, draws, ","); next }
{
    for (i = 1; i <= NF; i++) {
        board = int(cells / 25)
        place[board, $i + 0] = cells % 25
        sum[board] += $i
        cells++
    }
}
END {
    if (bug ~ /100-draws/ && turns != 100) { print 0; exit }
    if (bug ~ /last-draw/) turns--
    if (bug ~ /last-board/) cells -= 25
    for (turn = 1; turn <= turns; turn++) {
        draw = draws[turn] + 0
        skips = 0
        for (board = 0; board < cells / 25; board++) {
            if (won[board]) continue
            if (skips) { skips = 0; continue }
            if (!((board, draw) in place)) continue
            sum[board] -= draw
            x = place[board, draw] % 5
            y = int(place[board, draw] / 5)
            has_row = ++rows[board, y] == 5 && !(bug ~ /first-row/ && y == 0)
            has_column = ++columns[board, x] == 5 && !(bug ~ /last-column/ && x == 4)
            if (!has_row && !has_column) continue
            won[board] = 1
            skips = bug ~ /skip/
            score = sum[board] * draw
            if (bug ~ /both-lines/ && has_row && has_column) score *= 2
            if (part == 1) { print score; exit }
        }
    }
    print score + 0
}
