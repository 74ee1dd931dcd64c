import { wordSet } from './lexicon';

/** Nouns that name a property with one value: "the encoding is UTF-8". */
export const ATTRIBUTES = wordSet(`
  name title id address url host hostname domain port path location region zone timezone version format encoding charset
  style font color colour size length width height depth weight limit timeout interval duration frequency rate threshold
  count number amount price cost budget quota deadline date day time type kind category prefix suffix separator
  delimiter extension locale currency language license licence role birthday age nickname username handle pronoun
`);

/** Properties whose value may be any word, even an adjective: "the status is blocked". */
export const STATES = wordSet(`status state mode level priority severity theme default visibility verbosity`);

/** Parts that one thing or person fills: "the database is Postgres", but not "the database is a bottleneck". */
export const ROLES = wordSet(`
  framework library runtime engine database backend frontend provider vendor platform editor ide shell terminal browser
  os compiler bundler linter formatter runner manager tool orm broker registry image branch strategy policy method
  algorithm protocol scheme convention target environment channel bucket entrypoint model endpoint directory folder
  email cache queue owner lead maintainer author contact boss head chief ceo cto reviewer approver oncall
  employer company team office
`);

/** "Raj is responsible for releases" is a role with no article. */
export const DUTIES = wordSet(`responsible accountable charge oncall`);

/** "The project uses" is "we use". */
export const SELVES = wordSet(`project repository codebase team`);

/** Without one of these, a noun means something else: a former lead is no lead. */
export const PRIVATIVES = wordSet(`
  former ex previous old future planned proposed potential possible alleged fake mock stub dummy pseudo virtual
  deputy assistant vice acting interim backup fallback secondary half
`);

/** A subject with one of these picks out one thing: "the default branch", "her favourite editor". */
export const SINGLING_OUT = wordSet(
  `default favorite favourite preferred primary main current official minimum maximum`,
);

/** Nouns that say which case a fact is about. Facts about two of them stand side by side. */
export const QUALIFIERS = wordSet(`
  staging production development test qa uat sandbox preview canary local locally remote ci demo debug release
  linux macos mac windows ios android web mobile desktop frontend backend client server internal external
  free paid pro enterprise admin guest weekday weekend read write input output request response upload download
`);

/** After "with", these say on what terms a thing holds, and add no mere detail. */
export const PROVISOS = wordSet(`
  approval permission consent authorization authorisation signoff clearance agreement blessing notice justification
  supervision caution care exception caveat restriction
`);

/** What stands before one of these narrows a rule to some things: "Python files", "billing tests". */
export const SCOPE_NOUNS = wordSet(`
  file project code service module package component test script job app repository build user customer request change
`);

/** A number after one of these names a thing, and measures nothing: "issue 412", "step 2". */
export const NUMBERED = wordSet(`
  issue ticket bug pr mr request commit incident case task story step phase stage chapter section item rule adr rfc cve
  number note fact memory entry record event message
  queue job build batch host worker shard replica partition line row column table figure option sprint milestone error
`);

/** `UTF-8` looks like a ticket, and is none. */
export const STANDARDS = wordSet(`utf sha aes rsa iso gpt gpl`);

/** Relations that hold many values, said with "is": "a member of", "allergic to". */
export const MEMBERSHIPS = wordSet(`
  member fan friend colleague user customer contributor dependency consumer expert reviewer
  allergic familiar compatible interested good fluent available responsible experienced skilled comfortable
`);

/** Adjectives that their ending does not give away. A thing can be many of these at once. */
export const ADJECTIVES = wordSet(`
  fast slow quick big small large tiny huge long short high low new old good bad great fine nice hard easy simple
  complex strict loose safe secure clean dirty clear free cheap busy idle ready done broken flaky noisy quiet slim heavy
  empty full wrong right correct important critical urgent stale fresh private public internal external open down up
  green red unique robust legacy temporary mandatory optional verbose deterministic consistent
`);

export const MONTHS = wordSet(`january february march april may june july august september october november december`);

export const WEEKDAYS = wordSet(`monday tuesday wednesday thursday friday saturday sunday`);

/** The word beside one of these is its name, in which every letter counts: "the users table", "the column id". */
export const NAMED_THINGS = wordSet(`
  table column field collection schema branch folder directory bucket topic queue variable route namespace label tag
`);

/** These may follow a setting's name without changing which setting it is: "the timeout option". */
export const SETTING_NOUNS = wordSet(`config configuration setting option parameter value`);
