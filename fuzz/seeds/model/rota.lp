\ A rota.
Maximize
 pay: 3 ada + 4 bo + 2
Subject To
 hours: 4 <= 8 ada + 4.0 bo + 2e0 cy[1] <= 12
 ada - y <= 0
 bo - y <= 0
 ada + bo - y >= 0
 van: y + cy[1] <= 1
Bounds
 0 <= bo <= 1
General
 bo
Binary
 ada cy[1] y
End
