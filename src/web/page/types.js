// The data that the server sends, and that the page keeps. Only the type checker reads this file.

/**
 * @typedef {"first" | "second"} Seat
 * @typedef {{template: string, gaps: [string, string | Phrase][]}} Phrase
 * @typedef {{shade: "light" | "dark", shape: string}} Piece
 * @typedef {{from: string | null, to: string | null, becomes: string | null}} MoveView
 *
 * @typedef {object} Move
 * @property {string} text
 * @property {string} label
 * @property {Seat | null} seat Null for a step of a record that is no move.
 * @property {MoveView} cells
 * @property {string} [lands] Where a move that names no cell leaves a piece.
 * @property {Outcome | null} outcome The result, if the rules end the game there.
 *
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
 * @property {LegalMove[]} legal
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
 * @property {Record<Seat, boolean>} hopeless
 */

/**
 * @typedef {{columns: number, rows: number}} Size
 * @typedef {{size?: Size | null, line?: number | null, swap?: boolean, chess960?: boolean}} Settings
 * @typedef {{game: string, settings: Settings, start?: string, moves?: string[]}} Line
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
 * @property {Settings} first_settings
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
 * @typedef {Record<Seat, Machine | null>} Seats Null for a person.
 * @typedef {{base: number, increment: number}} TimeControl In milliseconds.
 * @typedef {Record<Seat, number>} TimeLeft
 *
 * @typedef {object} Insight What a player made of a position.
 * @property {"move" | "hint" | "analysis"} kind
 * @property {string} player
 * @property {Seat} seat
 * @property {Explanation} explanation
 * @property {Progress | null} progress Null unless the player is still thinking.
 *
 * @typedef {object} MoveReview Chances are the mover's expected points.
 * @property {number} chance_before
 * @property {number} chance_after
 * @property {{value: number, unit: string} | null} score For the first seat.
 * @property {number} accuracy
 * @property {number} weight
 * @property {"inaccuracy" | "mistake" | "blunder" | null} judgement
 * @property {boolean} is_best
 * @property {boolean} is_only_move
 * @property {Phrase | null} verdict
 * @property {Phrase} reason
 * @property {Move[]} better The line to play in its place. Empty unless it is a fault.
 * @property {Move[]} refutation
 */

/**
 * @typedef {object} Heading
 * @property {Record<Seat, string | null>} players
 * @property {Outcome | null} outcome
 * @property {string | null} event
 * @property {string | null} date
 *
 * @typedef {object} Notes What a file says about a step.
 * @property {string[]} [comments_before]
 * @property {string[]} [comments]
 * @property {number[]} [nags]
 * @property {[string, string][]} [properties]
 *
 * @typedef {Move & Notes & {parent: number, kind: "move" | "pass" | "set_up" | "note"}} Step
 *
 * @typedef {object} Tree A game as the server reads it.
 * @property {string} game
 * @property {Settings} settings
 * @property {string} start
 * @property {number} first_number
 * @property {[string, string][]} tags
 * @property {Heading} heading
 * @property {Step[]} nodes
 * @property {number} end
 *
 * @typedef {object} Forfeit A loss that the board does not show.
 * @property {Seat} loser
 * @property {"resignation" | "time"} termination
 * @property {Outcome} outcome
 * @property {Insight} [insight] Why a player resigned.
 *
 * @typedef {object} Growth What the page adds to a step.
 * @property {number} id
 * @property {number[]} children The first continues the line, and the others are variations.
 * @property {number} number That of the move, as people count.
 * @property {Insight} [insight] Why a player chose it.
 * @property {MoveReview} [review]
 * @property {TimeLeft} [left] The clocks after it.
 * @property {Forfeit} [forfeit] It counts only at the end of the main line.
 *
 * @typedef {Step & Growth} Node
 *
 * @typedef {object} Game What is stored. A change to its shape needs a new version.
 * @property {number} version
 * @property {string} id
 * @property {string | null} revision Names the stored copy that this one grew from.
 * @property {number} created
 * @property {Line} root The kind of game, its rules and its first position.
 * @property {Record<number, Node>} nodes By id. The root is 0.
 * @property {number} lastId
 * @property {number} end The main line's last node. Any moves after it are variations.
 * @property {number | null} undone Where the main line ended before Undo.
 * @property {Seats} seats In a loaded game, those of the next game that is played.
 * @property {TimeControl | null} timeControl
 * @property {{tags: [string, string][], heading: Heading, end: number} | null} source Its file's.
 * @property {{ending: string, explanation: Explanation | null} | null} lesson A learner's.
 * @property {boolean} [isDemonstration] Played by an idle exhibit, and never kept.
 *
 * @typedef {object} View How one tab shows a game.
 * @property {number} cursor The node that is on the board.
 * @property {TimeLeft | null} left
 * @property {boolean} isFlipped
 * @property {boolean} isPaused
 * @property {boolean} isAnalysing
 * @property {boolean} isReviewing
 * @property {boolean} showsValues
 * @property {boolean} showsThinking
 *
 * @typedef {{game: Game, view: View}} Table A game, and how it is shown.
 */

export {};
