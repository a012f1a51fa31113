[M2] (life)
#R Fuse
#G 3
#C life-rule @RULE Fuse
#C life-rule @TABLE
#C life-rule n_states:3
#C life-rule neighborhood:oneDimensional
#C life-rule symmetries:reflect
#C life-rule var a={0,1,2}
#C life-rule var b=a
#C life-rule 0,1,0,1
#C life-rule 1,a,b,2
#C life-rule @NAMES
#C life-rule 1 spark
#C life-rule 2 ash
1 0 0 0 1
1 0 0 2 2
2 0 0 1 2
3 0 0 0 3
4 0 0 0 4
5 0 0 0 5
1 0 0 2 1
2 0 0 2 7
3 0 0 8 0
4 0 0 9 0
5 0 0 10 0
6 6 11 0 0
