[M2] (life)
#R B3/S23
#G 40
#N Glider
#O Richard Guy, 1969
#C The smallest spaceship.
#C life-shape v1 wrap hexagon:12
$$$$$$*$.*$
4 0 0 0 1
5 0 0 0 2
.......*$
**$
4 4 5 0 0
5 0 6 0 0
6 3 0 7 0
