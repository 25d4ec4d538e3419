//! Everything that `setoption` changes: the rules, the choice of player, and its own options.

use once_cell::unsync::OnceCell;

use super::Dialect;
use crate::game::{
    Game, GameEntry, GameError, OptionKind, OptionSpec, OptionValue, Player, PlayerError, Setting,
    Settings, Size,
};

/// A game's rules and its player, as a client has set them up.
pub(crate) struct Options<G: Game> {
    pub(super) entry: GameEntry<G>,
    pub(super) settings: Settings,
    pub(super) player: Box<dyn Player<G>>,
    player_name: &'static str,
    /// The values given to players' options, to pass on when the player changes.
    values: Vec<(String, String)>,
    /// Each player's options. Finding them out means creating every player.
    players_options: OnceCell<Vec<(&'static str, Vec<OptionSpec>)>>,
}

impl<G: Game> Options<G> {
    /// Starts with the named player, or the game's default.
    pub fn new(
        entry: GameEntry<G>,
        settings: Settings,
        player_name: Option<&str>,
    ) -> Result<Self, GameError> {
        G::start(&settings)?;
        let chosen = entry.player(player_name)?;
        Ok(Self {
            player: (chosen.create)(),
            player_name: chosen.name,
            entry,
            settings,
            values: Vec::new(),
            players_options: OnceCell::new(),
        })
    }

    /// The options to announce. Clients read the list once, so it covers every player on offer.
    pub fn declared(&self, dialect: Dialect) -> Vec<OptionSpec> {
        let offered = self.offered_players(dialect);
        let mut declared = self.player.options();
        for (_, options) in self.players_options().iter().filter(|(name, _)| offered.contains(name))
        {
            for option in options {
                if OptionSpec::find(&declared, &option.name).is_err() {
                    declared.push(option.clone());
                }
            }
        }
        declared.extend(self.own_options(dialect));
        declared
    }

    /// Sets an option of either dialect, named in any case.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), PlayerError> {
        if let Ok(option) = OptionSpec::find(&self.player.options(), name) {
            self.player.set_option(&option.name, text)?;
            self.remember(option, text);
            return Ok(());
        }
        let own = [self.own_options(Dialect::Ugi), self.own_options(Dialect::Uci)].concat();
        if let Ok(option) = OptionSpec::find(&own, name) {
            return self.set_own(&option.name, option.parse(text)?);
        }
        let others = self.declared(Dialect::Ugi);
        let option = OptionSpec::find(&others, name)?;
        option.parse(text)?;
        self.remember(option, text);
        Ok(())
    }

    /// The choice of player and that player's options, each with the value last given to it.
    pub(super) fn in_force(&self) -> Vec<(OptionSpec, Option<&str>)> {
        let with_value = |option: OptionSpec| {
            let given = self.values.iter().find(|(name, _)| *name == option.name);
            (option, given.map(|(_, text)| text.as_str()))
        };
        let choice = self.own_options(Dialect::Ugi).into_iter().filter(|own| own.name == "Player");
        choice.chain(self.player.options()).map(with_value).collect()
    }

    fn own_options(&self, dialect: Dialect) -> Vec<OptionSpec> {
        let players = self.offered_players(dialect).into_iter().map(str::to_owned).collect();
        let players = OptionKind::Combo(self.player_name.to_owned(), players);
        let mut options = match dialect {
            Dialect::Ugi => vec![OptionSpec::new("Player", players)],
            Dialect::Uci if self.entry.speaks_uci() => vec![
                OptionSpec::new("Evaluator", players),
                OptionSpec::new("Ponder", OptionKind::Check(false)),
            ],
            Dialect::Uci => return Vec::new(),
        };
        options.extend(self.entry.settings.iter().map(|&setting| self.setting_option(setting)));
        options
    }

    fn setting_option(&self, setting: Setting) -> OptionSpec {
        let in_force = G::start(&self.settings).map_or(self.settings, |start| start.settings());
        match setting {
            Setting::Size => {
                let size = in_force.size.map(|size| size.to_string());
                OptionSpec::new("Size", OptionKind::Text(size.unwrap_or_default()))
            }
            Setting::Line => {
                let possible = (1..=u8::MAX).filter(|&line| Self::fits_some_board(line));
                let lines: Vec<_> = possible.map(i32::from).collect();
                let range = *lines.first().unwrap_or(&0)..=*lines.last().unwrap_or(&0);
                OptionSpec::new("Line", OptionKind::Spin(in_force.line.map_or(0, i32::from), range))
            }
            Setting::Swap => OptionSpec::new("Swap", OptionKind::Check(in_force.swap)),
            Setting::Chess960 => {
                OptionSpec::new("UCI_Chess960", OptionKind::Check(in_force.chess960))
            }
        }
    }

    fn fits_some_board(line: u8) -> bool {
        let size = Size { columns: line, rows: line };
        G::start(&Settings { size: Some(size), line: Some(line), ..Settings::default() }).is_ok()
    }

    /// Size and line are each checked alone, since clients send them in either order. If they
    /// do not go together, the starting position says so.
    fn set_own(&mut self, name: &str, value: OptionValue) -> Result<(), PlayerError> {
        match (name, value) {
            ("Player" | "Evaluator", OptionValue::Text(name)) => self.change_player(&name)?,
            ("Size", OptionValue::Text(text)) => {
                let size = Some(text.parse()?);
                G::start(&Settings { size, ..self.settings })
                    .or_else(|_| G::start(&Settings { size, line: None, ..self.settings }))?;
                self.settings.size = size;
            }
            ("Line", OptionValue::Number(line)) => self.settings.line = Some(line.try_into()?),
            ("Swap", OptionValue::Flag(swap)) => self.settings.swap = swap,
            ("UCI_Chess960", OptionValue::Flag(chess960)) => self.settings.chess960 = chess960,
            // `Ponder` only lets the client know that it may send `go ponder`.
            _ => {}
        }
        Ok(())
    }

    /// The new player takes over even if it refuses a remembered value, which is then dropped.
    fn change_player(&mut self, name: &str) -> Result<(), PlayerError> {
        let chosen = self.entry.player(Some(name))?;
        if chosen.name == self.player_name {
            return Ok(());
        }
        (self.player, self.player_name) = ((chosen.create)(), chosen.name);
        let options = self.player.options();
        let mut refusals = Vec::new();
        self.values.retain(|(name, text)| {
            OptionSpec::find(&options, name).is_err()
                || (self.player.set_option(name, text))
                    .map_err(|error| refusals.push(error.to_string()))
                    .is_ok()
        });
        if refusals.is_empty() { Ok(()) } else { Err(refusals.join("; ").into()) }
    }

    fn remember(&mut self, option: &OptionSpec, text: &str) {
        if option.kind != OptionKind::Button {
            self.values.retain(|(name, _)| *name != option.name);
            self.values.push((option.name.clone(), text.to_owned()));
        }
    }

    fn offered_players(&self, dialect: Dialect) -> Vec<&'static str> {
        let mut names = self.entry.player_names();
        if dialect == Dialect::Uci {
            names.retain(|name| self.entry.uci_players.contains(name) || *name == self.player_name);
        }
        names
    }

    fn players_options(&self) -> &[(&'static str, Vec<OptionSpec>)] {
        self.players_options.get_or_init(|| {
            let players = self.entry.players.iter();
            players
                .map(|player| match player.name {
                    name if name == self.player_name => (name, self.player.options()),
                    name => (name, (player.create)().options()),
                })
                .collect()
        })
    }
}
