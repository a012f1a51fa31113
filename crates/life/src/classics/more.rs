//! The built-in patterns of Life that a gallery shows only to those who search for them.

use super::Classic;
use super::featured::classic;

#[rustfmt::skip]
pub const MORE: &[Classic] = &[
    // Spaceships
    classic("mwss", "MWSS", "John Conway, 1970", "The middleweight spaceship.",
        "3bo$bo3bo$o$o4bo$5o!"),
    classic("hwss", "HWSS", "John Conway, 1970", "The heavyweight spaceship.",
        "3b2o$bo4bo$o$o5bo$6o!"),
    classic("sidecar", "Sidecar", "Hartmut Holzwart, 1992",
        "A heavyweight spaceship with a small passenger.",
        "bo$o5bo$o5bo$5obo2$4b2o$2bo4bo$bo$bo5bo$b6o!"),
    classic("x66", "x66", "Hartmut Holzwart, 1992", "A c/2 spaceship of period 4.",
        "2bo$2o$o2b3o2bo$o4b3o$b3o2b2o2$b3o2b2o$o4b3o$o2b3o2bo$2o$2bo!"),
    classic("hivenudger", "Hivenudger", "Hartmut Holzwart, 1992",
        "Four lightweight spaceships keep a beehive from forming.",
        "4o5bo2bo$o3bo3bo$o7bo3bo$bo2bo3b4o2$5b2o$5b2o$5b2o2$bo2bo3b4o$o7bo3bo$o3bo3bo$4o5bo2bo!"),
    classic("schick-engine", "Schick engine", "Paul Schick, 1972",
        "A c/2 spaceship of period 12 with a large spark behind.",
        "4o$o3bo9bo$o11b2o$bo2bo2b2o5b3o$6b3o6b3o$bo2bo2b2o5b3o$o11b2o$o3bo9bo$4o!"),
    classic("coe-ship", "Coe ship", "Tim Coe, 1995", "A c/2 spaceship of period 16.",
        "4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!"),
    classic("ecologist", "Ecologist", "After Bill Gosper's puffer train",
        "One more escort burns up the train's wake.",
        "4o5b2o$o3bo3b2ob2o$o8b4o$bo2bo5b2o2$5bo9b2o$3b3o8b5o$2bo3bo5bo4b2o$2bo4b5o5b2o$\
         2b2obob4o4b2o$4bo3b2ob3o$5bobo3$4o$o3bo$o$bo2bo!"),
    classic("25p3h1v0.1", "25P3H1V0.1", "Dean Hickerson, 1989",
        "The first spaceship known to fly at c/3.",
        "7b2obo$4b2obob2ob3o$b4o2b2o6bo$o4bo3bo3b2o$b2o!"),
    classic("turtle", "Turtle", "Dean Hickerson, 1989",
        "A c/3 spaceship that sheds a spark of two cells.",
        "b3o7bo$b2o2bob2ob2o$3b3o4bo$bo2bobo3bo$o4bo4bo$o4bo4bo$bo2bobo3bo$3b3o4bo$b2o2bob2ob2o$\
         b3o7bo!"),
    classic("dart", "Dart", "David Bell, 1992", "A pointed c/3 spaceship.",
        "7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo!"),
    classic("brain", "Brain", "David Bell, 1992", "A c/3 spaceship of two lobes.",
        "b3o9b3o$obob2o5b2obobo$obobo7bobobo$bob2ob2ob2ob2obo$5bobobobo$3bobobobobobo$\
         2b2obobobobob2o$2b3o2bobo2b3o$2b2o2bo3bo2b2o$bo4b2ob2o4bo$bo13bo!"),
    classic("wasp", "Wasp", "David Bell, 1998",
        "A c/3 spaceship whose spark can steer other objects.",
        "10b2ob2o$8b2obob2ob2o$5b3obo2b3o2b4o$b3o4b3o5bo4bo$obobob3obo8b2o$obobob4o$bobo4bo2bo$\
         10bo$2bo$2bo!"),
    classic("snail", "Snail", "Tim Coe, 1996", "The first spaceship known to fly at c/5.",
        "bo$bo$o$b3o17b3o3b3o$b2obo9bo3bobo6b3o$2bo11b2obo7bo4b4o$6bo6bo3bobo3b2obo5b2o$\
         3bo2bob3o3b2o9bo8b2obo$3b2obo5bo5bo17bo$9bob7o2$9bob7o$3b2obo5bo5bo17bo$\
         3bo2bob3o3b2o9bo8b2obo$6bo6bo3bobo3b2obo5b2o$2bo11b2obo7bo4b4o$b2obo9bo3bobo6b3o$\
         b3o17b3o3b3o$o$bo$bo!"),
    classic("spider", "Spider", "David Bell, 1997", "A wide c/5 spaceship.",
        "6bo3b3o5b3o3bo$3b2ob5ob2o3b2ob5ob2o$bob2obo5bobobobo5bob2obo$o3bobo3b5ob5o3bobo3bo$\
         4b3o5b2o3b2o5b3o$bo2bob3o13b3obo2bo$3bo23bo!"),
    classic("30p5h2v0", "30P5H2V0", "Paul Tooke, 2000",
        "A spaceship of 30 cells that flies at 2c/5.",
        "4bo$3b3o$2b2ob2o2$bobobobo2bo$2o3bo3b3o$2o3bo6bo$10bobo$8bobo$9bo2bo$12bo!"),
    classic("dragon", "Dragon", "Paul Tooke, 2000", "The first spaceship known to fly at c/6.",
        "13bo2b2o6bo2b3o$5bo3b4ob6o4bo2b3o$b5o4bo4bo4b3o$o6b2obo6b2ob3o2bob3o$b5ob3o8b4o3bob3o$\
         5bo2bo14bo$8b2o10b2ob2o$8b2o10b2ob2o$5bo2bo14bo$b5ob3o8b4o3bob3o$o6b2obo6b2ob3o2bob3o$\
         b5o4bo4bo4b3o$5bo3b4ob6o4bo2b3o$13bo2b2o6bo2b3o!"),
    classic("weekender", "Weekender", "David Eppstein, 2000", "A spaceship that flies at 2c/7.",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"),
    classic("fireship", "Fireship", "Simon Ekström, 2016", "A copperhead with a tail of sparks.",
        "4b2o$3b4o2$2b6o$3b4o2$2b2o2b2o$2obo2bob2o$3bo2bo3$4b2o$4b2o2$bobo2bobo$o2bo2bo2bo$o8bo$\
         o8bo$2o6b2o$2b6o!"),
    classic("big-glider", "Big glider", "Dean Hickerson, 1989",
        "The second diagonal spaceship to be found.",
        "3b3o$3bo2b3o$4bobo$2o7bo$obo4bo2bo$o8b2o$b2o$bo2bo5bob2o$bo9b2obo$3bobo6b2o2bo$\
         4b2obo4b2o3bo$8bo7bo$7b4o3bobo$7bob2o3b4o$8bo3b2obo$13b2o$9bob3o$10bo2bo!"),
    classic("orion", "Orion", "Hartmut Holzwart, 1993", "A diagonal spaceship as fast as a glider.",
        "3b2o$3bobo$3bo$2obo$o4bo$ob2o6b3o$5b3o4b2o$6b3obobo$13bo$6bobo$5b2obo$6bo$4b2obo$7bo$\
         5b2o!"),
    classic("swan", "Swan", "Tim Coe, 1996", "A diagonal c/4 spaceship with sparks.",
        "bo10b2o$5o6b2o$o2b2o8bo7b2o$2b2obo5b2o6b3obo$11b2o3bob2o$5bobo6b2o$10b3obo4bo$\
         7b3o3bo4bo$8bo7bo$8bo6bo2$11bo!"),
    classic("canada-goose", "Canada goose", "Jason Summers, 1999",
        "A glider that pulls a long tail.",
        "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!"),
    classic("crab", "Crab", "Jason Summers, 2000",
        "A diagonal c/4 spaceship of 25 cells, also called the quarter.",
        "8b2o$7b2o$9bo$11b2o$10bo2$9bo2bo$b2o5b2o$2o5bo$2bo4bobo$4b2o2bo$4b2o!"),
    classic("lobster", "Lobster", "Matthias Merzenich, 2011",
        "The first spaceship known to fly diagonally at c/7.",
        "12b3o$12bo$13bo2b2o$16b2o$12b2o$13b2o$12bo2bo2$14bo2bo$14bo3bo$15b3obo$20bo$2o2bobo13bo$\
         obob2o13bo$o4bo2b2o13b2o$6bo3bo6b2o2b2o2bo$2b2o6bo6bo2bo$2b2o4bobo4b2o$9bo5bo3bo3bo$\
         10bo2bo4b2o$11b2o3bo5bobo$15bo8b2o$15bo4bo$14bo3bo$14bo5b2o$15bo5bo!"),
    classic("cordership", "2-engine Cordership", "Aidan F. Pierce, 2017",
        "Two switch engines clear each other's wake, at c/12.",
        "12bo$12bo5b3o$11bobo3b2o2bo$12bo3bo5bo$12bo3bo$17bo2b2o$18b2o11b2o$31b2o7$b3o35b2o$\
         b3o21bo13b2o$2bo12b2o9b2o$3b2o9bob3o8b2o$4bo9bo3bo10bo$3bo11b2obo5b5o$16bo10bo3$b2o$b2o$\
         2bo$2bo$bobo$o$bo2b2o$2bo3bo$4b2o$4bo7$6b2o$6b2o$19bo$19b3o$20b2o$20bo2$18b2obo$18b4o$\
         20b2o!"),
    classic("sir-robin", "Sir Robin", "Adam P. Goucher and Tomas Rokicki, 2018",
        "A spaceship that moves as a knight does.",
        "4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$\
         6b3o2b2o2bo$2b2o7bo4bo$13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$\
         10b3o6bo$11bobobo3bo$14b2obobo$11bo6b3o2$11bo9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$\
         13b3o2bo$11bob3obo$10bo3bo2bo$11bo4b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o$\
         21b5o$25b2o$19b3o6bo$20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$\
         20b4o2bo2bo$22b2o3bo$21bo$21b2obo$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$\
         16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$24bo2b2o$25b3o$22b2o$21b3o5bo$24b2o2bobo$\
         21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$23b2o3b3o$24b2ob2o$25b2o$\
         25bo2$24b2o$26bo!"),
    // Oscillators
    classic("blinker", "Blinker", "John Conway, 1970", "The smallest oscillator.", "o$o$o!"),
    classic("toad", "Toad", "Simon Norton, 1970", "Six cells of period 2.", "o$2o$2o$bo!"),
    classic("beacon", "Beacon", "John Conway, 1970", "Two blocks whose inner corners flash.",
        "2o$o$3bo$2b2o!"),
    classic("clock", "Clock", "Simon Norton, 1970", "Six cells of period 2 that seem to turn.",
        "2bo$2o$2b2o$bo!"),
    classic("phoenix", "Phoenix", "The MIT group, 1971",
        "An oscillator in which no cell ever survives.", "4bo$2bobo$6bo$2o$6b2o$bo$3bobo$3bo!"),
    classic("caterer", "Caterer", "Dean Hickerson, 1989", "Twelve cells of period 3.",
        "2bo$o3b4o$o3bo$o$3bo$b2o!"),
    classic("jam", "Jam", "Achim Flammenkamp, 1988", "An oscillator of period 3 beside a loaf.",
        "3b2o$2bo2bo$o2bobo$o3bo$o$3bo$b2o!"),
    classic("cross", "Cross", "Robert Wainwright, 1989", "An oscillator of period 3.",
        "2b4o$2bo2bo$3o2b3o$o6bo$o6bo$3o2b3o$2bo2bo$2b4o!"),
    classic("mold", "Mold", "Achim Flammenkamp, 1988", "An oscillator of period 4 beside a loaf.",
        "3o$3obo$bobobo$2bo2bo$3b2o!"),
    classic("mazing", "Mazing", "Dave Buckingham, 1973", "Twelve cells of period 4.",
        "3b2o$bobo$o5bo$bo3b2o2$3bobo$4bo!"),
    classic("pinwheel", "Pinwheel", "Simon Norton, 1970",
        "Three cells go round inside a square, in period 4.",
        "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!"),
    classic("octagon", "Octagon 2", "Sol Goodman and Arthur Taber, 1971",
        "The first known oscillator of period 5.",
        "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    classic("fumarole", "Fumarole", "Dean Hickerson, 1989",
        "An oscillator of period 5 that puffs out a spark.",
        "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!"),
    classic("unix", "Unix", "Dave Buckingham, 1976",
        "An oscillator of period 6 between two blocks.", "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"),
    classic("burloaferimeter", "Burloaferimeter", "Dave Buckingham, 1972",
        "An oscillator of period 7.",
        "4b2o$5bo$4bo$3bob3o$3bobo2bo$2obo3bobo$2obo4bo$4b4o2$4b2o$4b2o!"),
    classic("blocker", "Blocker", "Robert Wainwright", "An oscillator of period 8 with a spark.",
        "6bobo$5bo$2o2bo4bo$2obo2bob2o$4b2o!"),
    classic("worker-bee", "Worker bee", "Dave Buckingham, 1972",
        "An oscillator of period 9 between four eaters.",
        "2o12b2o$bo12bo$bobo8bobo$2b2o8b2o2$5b6o2$2b2o8b2o$bobo8bobo$bo12bo$2o12b2o!"),
    classic("dinner-table", "Dinner table", "Robert Wainwright, 1972",
        "An oscillator of period 12.",
        "bo$b3o7b2o$4bo6bo$3b2o4bobo$9b2o2$5b3o$5b3o$2b2o$bobo4b2o$bo6bo$2o7b3o$11bo!"),
    classic("tumbler", "Tumbler", "George Collins, 1970",
        "An oscillator of period 14 that turns itself upside down.",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    classic("richs-p16", "Rich's p16", "Rich Holmes, 2016",
        "An oscillator of period 16 that came out of a soup.",
        "4bo3bo$2b2obobob2o$bo3bobo3bo$o3b2ob2o3bo$obo7bobo$bo9bo2$4b2ob2o$3bobobobo$4bo3bo!"),
    classic("buckaroo", "Buckaroo", "Dave Buckingham, 1970s",
        "A queen bee shuttle that can turn a glider.",
        "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo9b2o$9bo9bobo$21bo$21b2o!"),
    classic("twin-bees", "Twin bees shuttle", "Bill Gosper, 1971", "An oscillator of period 46.",
        "b2o$b2o2$15bo$2o13b2o8b2o$2o14b2o7b2o$11b2o2b2o4$11b2o2b2o$2o14b2o$2o13b2o$15bo2$b2o$\
         b2o!"),
    classic("centinal", "Centinal", "Bill Gosper", "An oscillator of period 100.",
        "2o48b2o$bo48bo$bobo21b2o21bobo$2b2o8bo12b2o12b2o7b2o$11b2o26bobo$10b2o29bo$\
         11b2o2b2o22b3o4$11b2o2b2o22b3o$10b2o29bo$11b2o26bobo$2b2o8bo12b2o12b2o7b2o$\
         bobo21b2o21bobo$bo48bo$2o48b2o!"),
    classic("gabriels-p138", "Gabriel's p138", "Gabriel Nivasch, 2002",
        "An oscillator of period 138 that needs no still life.",
        "7b3o$6bo2bo$7bo3bo$2bo5b3o$3bo5bo$2ob2o$o2bo9bo$obo9bobo$bo9bo2bo$10b2ob2o$5bo5bo$\
         4b3o5bo$3bo3bo$5bo2bo$5b3o!"),
    // Still lifes that act on gliders
    classic("eater", "Fishhook eater", "Bill Gosper, 1971",
        "Eater 1. It swallows a glider from the north-west, and is left as it was.",
        "2o$obo$2bo$2b2o!"),
    classic("eater-2", "Eater 2", "Dave Buckingham, 1970s",
        "It swallows a glider on any of four lanes.", "2obo$2ob3o$6bo$2ob3o$bobo$bobo$2bo!"),
    classic("snark", "Snark", "Mike Playle, 2013",
        "A still life that turns a glider through a right angle.",
        "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$\
         bo7b2o$bobo5b2o$2b2o7$12b2o$12bo$13b3o$15bo!"),
    // Reactions and methuselahs
    classic("t-tetromino", "T-tetromino", "Conway's group, 1970",
        "Four cells that become a traffic light.", "3o$bo!"),
    classic("century", "Century", "Discoverer unknown",
        "Six cells that take 103 generations to settle.", "2b2o$3o$bo!"),
    classic("herschel", "Herschel", "Conway's group, 1970",
        "The signal of most stable circuits. Alone it settles in 128 generations.",
        "o$obo$3o$2bo!"),
    classic("b-heptomino", "B-heptomino", "Conway's group, 1970",
        "Seven cells that give a Herschel, and settle in 148 generations.", "ob2o$3o$bo!"),
    classic("pi", "Pi-heptomino", "Conway's group, 1970",
        "Seven cells that take 173 generations to settle.", "3o$obo$obo!"),
    classic("thunderbird", "Thunderbird", "Discoverer unknown",
        "Six cells that take 243 generations to settle.", "3o2$bo$bo$bo!"),
    classic("diehard", "Diehard", "Discoverer unknown",
        "Seven cells that vanish after 130 generations.", "6bo$2o$bo3b3o!"),
    classic("switch-engine", "Switch engine", "Charles Corderman, 1971",
        "It moves diagonally at c/12, until its own wake destroys it.", "bobo$o$bo2bo$3b3o!"),
    classic("multum-in-parvo", "Multum in parvo", "Charles Corderman",
        "Seven cells that take 3,933 generations to settle.", "3b3o$2bo2bo$bo$o!"),
    classic("bunnies", "Bunnies", "Robert Wainwright and Andrew Trevorrow",
        "Nine cells that take 17,332 generations to settle.", "o5bo$2bo3bo$2bo2bobo$bobo!"),
    classic("blom", "Blom", "Dean Hickerson, 2002",
        "Thirteen cells that take 23,314 generations to settle.",
        "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!"),
    classic("justyna", "Justyna", "Andrzej Okrasinski, 2004",
        "Twenty cells that take 26,458 generations to settle.",
        "17bo$16bo2bo$17b3o$17bo2bo2$2o16bo$bo16bo$18bo8$19b3o$11b3o!"),
    classic("iwona", "Iwona", "Andrzej Okrasinski, 2004",
        "Nineteen cells that take 28,786 generations to settle.",
        "14b3o6$2bo$3b2o$3bo14bo$18bo$18bo$19bo$18b2o$7b2o$8bo5$2o$bo!"),
    classic("lidka", "Lidka", "Andrzej Okrasinski and David Bell, 2005",
        "Thirteen cells that take 29,055 generations to settle.",
        "10b3o2$11b2obo$12bobo$14bo2$bo$obo$bo!"),
    // What grows for ever
    classic("new-gun", "New gun", "Bill Gosper, 1971",
        "Two twin bees shuttles make a glider every 46 generations.",
        "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$\
         2o16b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!"),
    classic("b-52-bomber", "B-52 bomber", "Noam Elkies and David Bell, 1996",
        "Two gliders every 104 generations.",
        "b2o$b2o17bo$19bobo12bobo$20bo12bo$2o7b2o23bo2bo$2obo5b2o23bobobo$3bo23bo7bo2bo$\
         3bo23b2o7b2o$o2bo17b2o5bo$b2o18bo$21b3o$36b2o$36b2o$b2o$o2bo$obobo16bobo4b2o5b2o$\
         bo2bo17b2o4b2o5b2obo$5bo12bo3bo15bo$2bobo12bobo18bo$18bo16bo2bo$36b2o!"),
    classic("space-rake", "Space rake", "After Bill Gosper's puffer train",
        "The first known rake: a glider every 20 generations.",
        "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$\
         8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"),
    classic("blinker-puffer", "Blinker puffer", "Robert Wainwright, 1984",
        "It leaves a blinker every 8 generations.",
        "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"),
    classic("pufferfish", "Pufferfish", "Richard Schank, 2014",
        "A c/2 puffer of blocks that came out of a soup.",
        "3bo7bo$2b3o5b3o$b2o2bo3bo2b2o$3b3o3b3o2$4bo5bo$2bo2bo3bo2bo$o5bobo5bo$2o4bobo4b2o$6bobo$\
         3bobo3bobo$4bo5bo!"),
    classic("noahs-ark", "Noah's ark", "Charles Corderman, 1971",
        "Two switch engines that leave objects of many kinds.",
        "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!"),
    classic("spacefiller", "Spacefiller", "Tim Coe",
        "It fills the plane with stripes, at c/2 in four directions.",
        "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$\
         4o5bobo4bo3bob3o$o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$\
         bo2b2obo2bo2bo2b2obob2o3bo$o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$\
         4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$\
         2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!"),
];
