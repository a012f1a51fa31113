[M2] (life)
#R B3/S23
#C Four blinkers from one leaf.
$$$..***$
4 1 1 1 1
