// The data that the server sends, and that the page keeps. Only the type checker reads this file.

/**
 * @typedef {"first" | "second"} Seat
 * @typedef {{template: string, gaps: [string, string | Phrase][]}} Phrase
 * @typedef {{shade: "light" | "dark", shape: string}} Piece
 * @typedef {{from: string | null, to: string | null, becomes: string | null}} MoveView
 * @typedef {{text: string, label: string, seat: Seat, cells: MoveView}} Move
 * @typedef {Move & {changes: [number, Piece | null][]}} LegalMove
 * @typedef {"draw" | {win: Seat}} Outcome
 *
 * @typedef {object} BoardView
 * @property {"checkered" | "lined" | "hexagonal"} grid
 * @property {string[]} column_labels
 * @property {string[]} row_labels
 * @property {{name: string, piece: Piece | null}[]} cells
 * @property {Record<Seat, Phrase>} sides
 * @property {string[]} highlighted
 * @property {Phrase | null} ending
 *
 * @typedef {object} Scene
 * @property {string} position
 * @property {BoardView} board
 * @property {Seat} to_move
 * @property {Outcome | null} outcome
 * @property {LegalMove[]} legal
 * @property {Move[]} history
 * @property {number} first_number
 * @property {Record<Seat, boolean>} can_win
 */

/**
 * @typedef {object} Candidate
 * @property {string} move
 * @property {string} label
 * @property {number} value
 * @property {string} unit
 * @property {number | null} [chance] Of winning, from 0 to 1.
 * @property {string[]} line
 * @property {Phrase} [score] The value as people read it: in chess, for White.
 * @property {string} [numbered_line]
 * @property {Phrase | null} note
 * @property {Candidate[]} replies
 * @property {MoveView} [cells] Added by the page.
 *
 * @typedef {{from: string, to: string | null, through: string[]}} Link
 * @typedef {{kind: string, meaning: Phrase, cells?: string[], links?: Link[]}} Mark
 * @typedef {{title: Phrase, columns: Phrase[], rows: [Phrase, string[]][]}} Figures
 *
 * @typedef {object} Explanation
 * @property {Phrase[]} summary
 * @property {Candidate[]} candidates
 * @property {Mark[]} marks
 * @property {Figures[]} tables
 * @property {OpenBox} [open_box]
 *
 * @typedef {{depth: number, nodes: number, candidates: Candidate[]}} Progress
 */

/**
 * @typedef {{colour: string, moves: string[], cells: MoveView[], thrown_away: boolean}} Bead
 * @typedef {{position: string, board: BoardView, beads: Bead[]}} Box
 * @typedef {{place: number | null, turned: boolean, contents: Box, drawn: number | null}} OpenBox
 * @typedef {{won: number, drawn: number, lost: number, recent: string}} Results
 *
 * @typedef {object} Shelf
 * @property {Box[]} boxes
 * @property {number} box_count
 * @property {number} beads_left
 * @property {number} beads_thrown_away
 * @property {Results} results
 * @property {Record<Seat, boolean>} unbeatable
 */

/**
 * @typedef {{columns: number, rows: number}} Size
 * @typedef {{size?: Size | null, line?: number | null, swap?: boolean, chess960?: boolean}} Settings
 * @typedef {{game: string, settings: Settings, start: string, moves: string[]}} Line
 *
 * @typedef {object} PlayerListing
 * @property {string} name
 * @property {string} about
 * @property {{time: boolean, depth: boolean}} effort
 * @property {{name: Phrase, rating: number | null, is_friendly: boolean}[]} levels
 * @property {boolean} learns
 * @property {boolean} ranks_lines
 *
 * @typedef {object} Listing
 * @property {string} name
 * @property {string} title
 * @property {string[]} rules
 * @property {string[]} settings
 * @property {{columns: number[], rows: number[]} | null} side_lengths
 * @property {Record<Seat, Phrase>} side_names
 * @property {Record<Seat, Piece | null>} pieces
 * @property {PlayerListing[]} players
 * @property {string} extension
 *
 * @typedef {object} Welcome
 * @property {Listing[]} games
 * @property {number} longest_thought
 * @property {number} most_file_bytes
 * @property {number} most_games
 */

/**
 * @typedef {{time: number, depth: number | null, level?: number | null}} Strength
 * @typedef {Strength & {player: string}} Machine
 *
 * @typedef {object} Clock Times are in milliseconds.
 * @property {number} base
 * @property {number} increment
 * @property {Record<Seat, number>} left
 * @property {Record<Seat, number>[]} log What was left as each ply began.
 *
 * @typedef {object} Insight What a player made of a position.
 * @property {"move" | "hint" | "analysis"} kind
 * @property {string} player
 * @property {Seat} seat
 * @property {Explanation} explanation
 * @property {Progress | null} progress Null unless the player is still thinking.
 *
 * @typedef {object} Game All that a reload keeps.
 * @property {Line} line
 * @property {number} cursor How many of the moves are on the board.
 * @property {Record<Seat, Machine | null>} seats Null for a person.
 * @property {Clock | null} clock
 * @property {{loser: Seat, termination: "resignation" | "time"} | null} forfeit
 * @property {Record<number, Insight>} reasons Why each ply was chosen.
 * @property {Explanation | null} lesson What a learner made of the finished game.
 * @property {boolean} isTaught
 * @property {Partial<Game> & {line: Line} | null} mainLine The game that analysis has strayed from.
 * @property {boolean} isFlipped
 * @property {boolean} isPaused
 * @property {boolean} isAnalysing
 * @property {boolean} showsValues
 * @property {boolean} showsThinking
 * @property {boolean} isDemonstration Played by an idle exhibit, and never kept.
 */

export {};
