//! Solutions with a bug each, which play the game turn by turn. Every bug must be named.

use bingo::{EXPLAIN_BUDGET, Game, Part};

/// A marked number is replaced by this, unless the bug is to use another.
const MARK: i64 = -1;

type Card = Vec<i64>;
type Solution = fn(&[i64], Vec<Card>) -> Vec<i64>;

fn mark(card: &mut Card, draw: i64, with: i64) {
    card.iter_mut().filter(|number| **number == draw).for_each(|number| *number = with);
}

fn has_row(card: &Card, mark: i64) -> bool {
    card.chunks(5).any(|row| row == [mark; 5])
}

fn has_column(card: &Card, mark: i64) -> bool {
    (0..5).any(|x| (0..5).all(|y| card[5 * y + x] == mark))
}

fn has_line(card: &Card, mark: i64) -> bool {
    has_row(card, mark) || has_column(card, mark)
}

fn has_line_or_diagonal(card: &Card, mark: i64) -> bool {
    let is_full = |cells: [usize; 5]| cells.iter().all(|&cell| card[cell] == mark);
    has_line(card, mark) || is_full([0, 6, 12, 18, 24]) || is_full([4, 8, 12, 16, 20])
}

fn unmarked(card: &Card) -> i64 {
    card.iter().filter(|&&number| number != MARK).sum()
}

/// A winner, with the sum of all its numbers and the draw on which it won.
struct Won {
    card: Card,
    sum: i64,
    index: usize,
    draw: i64,
}

fn play(draws: &[i64], cards: Vec<Card>, with: i64, wins: fn(&Card, i64) -> bool) -> Vec<Won> {
    let mut cards: Vec<_> = cards.into_iter().map(|card| (unmarked(&card), card)).collect();
    let mut winners = Vec::new();
    for (index, &draw) in draws.iter().enumerate() {
        for (_, card) in &mut cards {
            mark(card, draw, with);
        }
        let won = cards.extract_if(.., |(_, card)| wins(card, with));
        winners.extend(won.map(|(sum, card)| Won { card, sum, index, draw }));
    }
    winners
}

fn scores(winners: &[Won]) -> Vec<i64> {
    winners.iter().map(|won| unmarked(&won.card) * won.draw).collect()
}

fn scored(draws: &[i64], cards: Vec<Card>, score: impl Fn(&Won) -> i64) -> Vec<i64> {
    play(draws, cards, MARK, has_line).iter().map(score).collect()
}

/// As `for card in cards: … cards.remove(card)` runs in Python, with or without a `break`.
fn removing(draws: &[i64], mut cards: Vec<Card>, marks_first: bool, breaks: bool) -> Vec<i64> {
    let mut scores = Vec::new();
    for &draw in draws {
        cards.iter_mut().filter(|_| marks_first).for_each(|card| mark(card, draw, MARK));
        let mut index = 0;
        while index < cards.len() {
            mark(&mut cards[index], draw, MARK);
            if has_line(&cards[index], MARK) {
                scores.push(unmarked(&cards.remove(index)) * draw);
                if breaks {
                    break;
                }
            }
            index += 1;
        }
    }
    scores
}

/// Counts wins until they are as many as the boards, but keeps no record of who has won.
fn counting(draws: &[i64], mut cards: Vec<Card>, tests_all: bool) -> Vec<i64> {
    let (boards, mut scores) = (cards.len(), Vec::new());
    for &draw in draws {
        for card in cards.iter_mut().filter(|card| tests_all || card.contains(&draw)) {
            mark(card, draw, MARK);
            scores.extend(has_line(card, MARK).then(|| unmarked(card) * draw));
        }
    }
    scores.truncate(boards);
    scores
}

fn until_one_is_left(draws: &[i64], mut cards: Vec<Card>) -> Vec<i64> {
    for &draw in draws {
        for card in &mut cards {
            mark(card, draw, MARK);
        }
        cards.retain(|card| !has_line(card, MARK));
        if let [last] = &cards[..] {
            return vec![unmarked(last) * draw];
        }
    }
    Vec::new()
}

fn summed_at_the_end(draws: &[i64], cards: Vec<Card>) -> Vec<i64> {
    let mut winners = play(draws, cards, MARK, has_line);
    let end = winners.last().map_or(0, |won| won.index);
    for &draw in &draws[..=end] {
        mark(&mut winners[0].card, draw, MARK);
    }
    scores(&winners)
}

/// Whether a card has a line among so many of its rows and columns.
fn has_early_line(card: &Card, rows: usize, columns: usize) -> bool {
    card.chunks(5).take(rows).any(|row| row == [MARK; 5])
        || (0..columns).any(|x| (0..5).all(|y| card[5 * y + x] == MARK))
}

/// Looks each draw up on each card, and marks the cell at `fallback` if it is not there.
fn marking_a_corner(draws: &[i64], mut cards: Vec<Card>, fallback: usize) -> Vec<i64> {
    let mut scores = Vec::new();
    let mut marked = cards.clone();
    for &draw in draws {
        let mut index = 0;
        while index < cards.len() {
            marked[index][cards[index].iter().position(|&it| it == draw).unwrap_or(fallback)] =
                MARK;
            if has_line(&marked[index], MARK) {
                cards.remove(index);
                scores.push(unmarked(&marked.remove(index)) * draw);
            } else {
                index += 1;
            }
        }
    }
    scores
}

fn summing_the_line(draws: &[i64], cards: Vec<Card>) -> Vec<i64> {
    let win = |card: Card| {
        let rows = (0..5).map(|y| [0, 1, 2, 3, 4].map(|x| card[5 * y + x]));
        let lines = rows.chain((0..5).map(|x| [0, 1, 2, 3, 4].map(|y| card[5 * y + x])));
        let full =
            lines.map(|line| (draws.iter().rposition(|it| line.contains(it)).unwrap(), line));
        let (index, line) = full.min_by_key(|&(index, _)| index).unwrap();
        (index, line.iter().sum::<i64>() * draws[index])
    };
    let mut wins: Vec<_> = cards.into_iter().map(win).collect();
    wins.sort_by_key(|&(index, _)| index);
    wins.into_iter().map(|(_, score)| score).collect()
}

const BOTH: &[Part] = &[Part::First, Part::Last];
const LAST: &[Part] = &[Part::Last];

const BUGS: &[(&str, &[Part], Solution)] = &[
    ("rows-only", BOTH, |d, c| scores(&play(d, c, MARK, has_row))),
    ("columns-only", BOTH, |d, c| scores(&play(d, c, MARK, has_column))),
    ("last-row-untested", BOTH, |d, c| scores(&play(d, c, MARK, |it, _| has_early_line(it, 4, 5)))),
    ("last-column-untested", BOTH, |d, c| {
        scores(&play(d, c, MARK, |it, _| has_early_line(it, 5, 4)))
    }),
    ("last-lines-untested", BOTH, |d, c| {
        scores(&play(d, c, MARK, |it, _| has_early_line(it, 4, 4)))
    }),
    ("corner-marked", BOTH, |d, c| marking_a_corner(d, c, 0)),
    ("corner-marked", BOTH, |d, c| marking_a_corner(d, c, 24)),
    ("line-sum", BOTH, summing_the_line),
    ("diagonals", BOTH, |d, c| scores(&play(d, c, MARK, has_line_or_diagonal))),
    ("zero-marked", BOTH, |d, c| scores(&play(d, c, 0, has_line))),
    ("zero-unmarked", BOTH, |d, c| {
        let truthy: Vec<_> = d.iter().copied().filter(|&draw| draw != 0).collect();
        scores(&play(&truthy, c, MARK, has_line))
    }),
    ("last-board-lost", BOTH, |d, c| scores(&play(d, c[..c.len() - 1].to_vec(), MARK, has_line))),
    ("marked-sum", BOTH, |d, c| scored(d, c, |won| (won.sum - unmarked(&won.card)) * won.draw)),
    ("whole-sum", BOTH, |d, c| scored(d, c, |won| won.sum * won.draw)),
    ("marks-summed", BOTH, |d, c| scored(d, c, |won| won.card.iter().sum::<i64>() * won.draw)),
    ("summed-early", BOTH, |d, c| scored(d, c, |won| (unmarked(&won.card) + won.draw) * won.draw)),
    ("wrong-draw", BOTH, |d, c| scored(d, c, |won| unmarked(&won.card) * d[won.index + 1])),
    ("draw-index", BOTH, |d, c| scored(d, c, |won| unmarked(&won.card) * won.index as i64)),
    ("not-multiplied", BOTH, |d, c| scored(d, c, |won| unmarked(&won.card))),
    ("marked-on", BOTH, summed_at_the_end),
    ("other-part", BOTH, |d, c| scores(&play(d, c, MARK, has_line)).into_iter().rev().collect()),
    ("stopped-early", LAST, until_one_is_left),
    ("wins-again", LAST, |d, c| counting(d, c, true)),
    ("wins-again", LAST, |d, c| counting(d, c, false)),
    ("skipped-board", LAST, |d, c| removing(d, c, false, false)),
    ("skipped-board", LAST, |d, c| removing(d, c, true, false)),
    ("one-winner-a-turn", LAST, |d, c| removing(d, c, false, true)),
    ("one-winner-a-turn", LAST, |d, c| removing(d, c, true, true)),
];

fn game(boards: u64, seed: u64) -> Game {
    bingo::parse(&bingo::generate(boards, (5, 5), seed).unwrap().collect::<String>()).unwrap()
}

#[test]
fn each_bug_is_named_whenever_it_changes_the_answer() {
    let widened = |numbers: &[u32]| numbers.iter().map(|&n| n.into()).collect::<Vec<i64>>();
    let games: Vec<_> = (0..120).map(|seed| game([6, 30, 100][seed % 3], seed as u64)).collect();
    for &(name, parts, solution) in BUGS {
        let mut wrong_answers = 0;
        for game in &games {
            let cards = game.boards().map(|board| widened(board.numbers().cells())).collect();
            let scores = solution(&widened(game.draws()), cards);
            for &part in parts {
                let score = if part == Part::First { scores.first() } else { scores.last() };
                let Some(Ok(answer)) = score.map(|&score| u128::try_from(score)) else { continue };
                let found = bingo::explain(game, part, answer, EXPLAIN_BUDGET);
                let is_wrong = found.expected != Some(answer);
                let is_named = found.mistakes.iter().any(|mistake| mistake.name == name);
                assert!(is_named == is_wrong && found.is_complete, "{name}, {answer}: {found:?}");
                wrong_answers += usize::from(is_wrong);
            }
        }
        assert!(wrong_answers > 0, "{name} never showed");
    }
}

#[test]
fn the_test_games_expose_each_bug_and_fit_no_other() {
    let widened = |numbers: &[u32]| numbers.iter().map(|&n| n.into()).collect::<Vec<i64>>();
    for &part in BOTH {
        let games = bingo::testing::games(part);
        assert!(games.iter().all(|game| (game.boards().len(), game.draws().len()) == (100, 100)));
        for &(name, _, solution) in BUGS.iter().filter(|bug| bug.1.contains(&part)) {
            let runs = games.iter().map(|game| {
                let cards = game.boards().map(|board| widened(board.numbers().cells())).collect();
                let scores = solution(&widened(game.draws()), cards);
                let score = if part == Part::First { scores.first() } else { scores.last() };
                (game, score.and_then(|&score| score.try_into().ok()))
            });
            let runs: Vec<_> = runs.collect();
            let found = bingo::testing::explain_all(part, &runs);
            let names: Vec<_> = found.iter().map(|mistake| mistake.name).collect();
            // The last winner is summed when it wins, which is right.
            let is_right = (name, part) == ("marked-on", Part::Last);
            // Several mistakes go on until every number is marked.
            let is_always_0 = runs.iter().all(|run| run.1 == Some(0));
            assert_eq!(names.contains(&name), !is_right, "{name}, {part:?}");
            assert!(names.len() == usize::from(!is_right) || is_always_0, "{name}: {names:?}");
        }
    }
}

#[test]
fn every_board_at_every_turn_is_found_from_its_score() {
    // 3 is drawn twice, 8 is on no board, 9 is never drawn, and 5 is twice on a board.
    let game = bingo::parse("3,8,5,3,1,2,0,4\n\n1 2\n3 4\n\n5 5\n9 0\n").unwrap();
    let score = |board: usize, turn: usize| {
        let (numbers, drawn) = (game.board(board).numbers(), &game.draws()[..turn]);
        let sum: u32 = numbers.cells().iter().filter(|number| !drawn.contains(number)).sum();
        u128::from(sum * drawn[turn - 1])
    };
    for answer in (0..200).filter(|&answer| Some(answer) != bingo::part1(&game)) {
        let found = bingo::explain(&game, Part::First, answer, EXPLAIN_BUDGET);
        for board in 1..=2 {
            let scored = found.mistakes.iter().filter_map(|mistake| mistake.scored);
            let is_found =
                scored.into_iter().any(|(it, turn)| it == board && score(it, turn) == answer);
            assert_eq!(is_found, (1..=8).any(|turn| score(board, turn) == answer), "{answer}");
        }
    }
}

#[test]
fn only_a_few_boards_are_named() {
    let game = bingo::parse(&format!("7,1,2\n{}", "\n1 2\n3 4\n".repeat(10))).unwrap();
    let found = bingo::explain(&game, Part::First, 70, EXPLAIN_BUDGET);
    let named: Vec<_> = found.mistakes.iter().map(|it| (it.name, it.scored)).collect();
    assert_eq!(named, [1, 2, 3].map(|board| ("before-win", Some((board, 1)))));
    assert_eq!((found.by_chance, found.more_boards), (3, 7));
}

#[test]
fn a_search_says_when_it_was_cut_short() {
    let game = game(100, 1);
    assert!(!bingo::explain(&game, Part::Last, 1, 100_000).is_complete);
    assert_eq!(bingo::explain(&game, Part::Last, 1924, 0).mistakes[0].name, "example-input");
}

#[test]
fn a_game_without_a_winner_can_be_explained() {
    let game = bingo::parse("1,4\n\n1 2\n3 4\n").unwrap();
    for &part in BOTH {
        let found = bingo::explain(&game, part, 20, EXPLAIN_BUDGET);
        assert_eq!((found.expected, found.mistakes[0].name), (None, "diagonals"));
    }
}
