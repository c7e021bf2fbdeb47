NAME          ROTA
OBJSENSE
    MAX
ROWS
 N  pay
 E  mon
 G  hours
 L  van
COLUMNS
    m         'MARKER'                 'INTORG'
    ada       pay                 3.   mon                  1
    ada       hours              8e0   van                  1
    bo        pay                  4   hours                4
    m         'MARKER'                 'INTEND'
    cy        van                  1
RHS
    side      mon                  1   hours               10
    side      van                  1   pay                  2
RANGES
    range     hours                5
BOUNDS
 UP set       ada                  1
 BV set       bo
 FX set       cy                   0
ENDATA
