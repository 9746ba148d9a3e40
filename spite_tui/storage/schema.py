"""The tables of the database, as the steps that make them."""

# Entry n takes the schema from version n to n + 1. Released entries never change.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            deal_code TEXT NOT NULL,
            first_name TEXT NOT NULL,
            second_name TEXT NOT NULL,
            bot TEXT,
            bot_seat INTEGER NOT NULL,
            rules TEXT NOT NULL,
            hints_allowed INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            imported INTEGER NOT NULL,
            match_key TEXT,
            match_game INTEGER,
            match_target INTEGER,
            match_results TEXT,
            -- Where the actions lead, so that lists and statistics replay nothing.
            action_count INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            first_left INTEGER NOT NULL,
            second_left INTEGER NOT NULL,
            ending TEXT,
            winner INTEGER,
            points INTEGER,
            goes_on INTEGER NOT NULL,
            UNIQUE (match_key, match_game)
        )""",
        "CREATE INDEX games_by_deal ON games (deal_code)",
        "CREATE TABLE moves (game INTEGER PRIMARY KEY REFERENCES games, actions TEXT NOT NULL)",
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        """CREATE TABLE seats (
            game INTEGER NOT NULL REFERENCES games,
            seat INTEGER NOT NULL,
            name TEXT NOT NULL,
            bot TEXT,
            guest INTEGER NOT NULL,
            payoff_left INTEGER NOT NULL,
            resigned INTEGER NOT NULL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        """INSERT INTO seats
            SELECT id, seat, CASE seat WHEN 0 THEN first_name ELSE second_name END,
                CASE seat WHEN bot_seat THEN bot END, 0,
                CASE seat WHEN 0 THEN first_left ELSE second_left END,
                ending IS 'resigned' AND winner IS NOT seat
            FROM games, (SELECT 0 AS seat UNION SELECT 1)""",
        """CREATE TABLE new_games (
            id INTEGER PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            deal_code TEXT NOT NULL,
            rules TEXT NOT NULL,
            hints_allowed INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            imported INTEGER NOT NULL,
            match_key TEXT,
            match_game INTEGER,
            match_target INTEGER,
            match_results TEXT,
            -- Where the actions lead, so that lists and statistics need not replay them.
            action_count INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            ending TEXT,
            winner INTEGER,
            points INTEGER,
            goes_on INTEGER NOT NULL,
            UNIQUE (match_key, match_game)
        )""",
        """INSERT INTO new_games
            SELECT id, revision, updated, deal_code, rules, hints_allowed, hints, practice,
                imported, match_key, match_game, match_target, match_results, action_count, turn,
                ending, winner, points, goes_on
            FROM games""",
        "DROP TABLE games",
        "ALTER TABLE new_games RENAME TO games",
        "CREATE INDEX games_by_deal ON games (deal_code)",
        "ALTER TABLE games ADD COLUMN sitting TEXT",
        "ALTER TABLE games ADD COLUMN deal_chosen INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE moves ADD COLUMN hinted TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE moves ADD COLUMN undone TEXT NOT NULL DEFAULT ''",
        # Deals that were seen but have no game: it was removed, or a file was only reviewed.
        """CREATE TABLE shown_deals (
            deal_code TEXT NOT NULL, game INTEGER, match_key TEXT, match_game INTEGER
        )""",
        """CREATE TABLE puzzles (
            puzzle TEXT PRIMARY KEY,
            own INTEGER NOT NULL,
            solved INTEGER NOT NULL,
            tried INTEGER NOT NULL
        )""",
    ),
    (
        # A series is a hosted game and its rematches. `games.sitting` holds its id.
        "CREATE INDEX games_by_series ON games (sitting)",
        """CREATE TABLE chat (
            series TEXT NOT NULL,
            number INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (series, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE series_seats (
            series TEXT NOT NULL,
            seat INTEGER NOT NULL,
            notes TEXT NOT NULL,
            PRIMARY KEY (series, seat)
        ) WITHOUT ROWID""",
        # What starts an outside engine, and in which folder.
        "ALTER TABLE seats ADD COLUMN command TEXT",
        "ALTER TABLE seats ADD COLUMN folder TEXT",
        # The rest is empty but in a club's file.
        """CREATE TABLE members (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            code TEXT UNIQUE, -- the invitation; a removed member has none
            settings TEXT NOT NULL DEFAULT '{}',
            -- The standings, kept up as each counted game ends.
            mu REAL,
            sigma REAL,
            won INTEGER NOT NULL DEFAULT 0,
            drawn INTEGER NOT NULL DEFAULT 0,
            lost INTEGER NOT NULL DEFAULT 0
        )""",
        # Invitations that work no longer, each with the one that replaced it, if any did.
        "CREATE TABLE revoked (code TEXT PRIMARY KEY, successor TEXT) WITHOUT ROWID",
        """CREATE TABLE contacts (
            member INTEGER PRIMARY KEY REFERENCES members,
            url TEXT NOT NULL, -- for Apprise
            fault TEXT
        )""",
        """CREATE TABLE member_games (
            member INTEGER NOT NULL REFERENCES members,
            game INTEGER NOT NULL REFERENCES games,
            seat INTEGER, -- only in a game between members
            PRIMARY KEY (member, game)
        ) WITHOUT ROWID""",
        "CREATE INDEX member_games_by_game ON member_games (game)",
        "ALTER TABLE shown_deals ADD COLUMN member INTEGER REFERENCES members",
        "CREATE INDEX shown_deals_by_member ON shown_deals (member, deal_code)",
        # A series between members, and how its latest game stands.
        """CREATE TABLE club_tables (
            series TEXT PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games,
            dealer INTEGER NOT NULL REFERENCES members,
            days INTEGER, -- the limit for each turn
            under_way INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            since REAL NOT NULL, -- when that turn began
            mover INTEGER REFERENCES members, -- none for a bot, and after the game
            untold INTEGER NOT NULL, -- the mover has yet to hear of that turn
            lapses REAL -- when the game does, while a member has not moved in it
        ) WITHOUT ROWID""",
        "CREATE INDEX club_tables_under_way ON club_tables (mover, since) WHERE under_way",
        "CREATE INDEX club_tables_untold ON club_tables (since) WHERE untold",
        "CREATE INDEX club_tables_lapsing ON club_tables (lapses) WHERE lapses IS NOT NULL",
        """CREATE TABLE club_seats (
            series TEXT NOT NULL REFERENCES club_tables,
            seat INTEGER NOT NULL,
            member INTEGER NOT NULL REFERENCES members,
            moved INTEGER NOT NULL DEFAULT 0, -- in the latest game
            goes_on INTEGER NOT NULL DEFAULT 1, -- for this seat: the game, or its match
            unread INTEGER NOT NULL DEFAULT 0, -- lines of chat
            owed_result TEXT, -- the deal code of the oldest game whose end it has not seen
            PRIMARY KEY (series, seat)
        ) WITHOUT ROWID""",
        """CREATE INDEX club_seats_listed ON club_seats (member)
            WHERE goes_on OR unread OR owed_result IS NOT NULL""",
        # What a member is to be told, such as that a game was declined.
        """CREATE TABLE notices (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            member INTEGER NOT NULL REFERENCES members,
            text TEXT NOT NULL
        )""",
        "CREATE INDEX notices_by_member ON notices (member)",
    ),
)
