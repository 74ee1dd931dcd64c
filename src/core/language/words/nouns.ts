import { wordSet } from './lexicon';

/** Nouns that name a property with one value: "the encoding is UTF-8", "holds the position of treasurer". */
export const ATTRIBUTES = wordSet(`
  name title id address url host hostname domain port path location region zone timezone version format encoding charset
  style font color colour size length width height depth weight limit timeout interval duration frequency rate threshold
  count number amount price cost budget quota deadline date day time type kind category prefix suffix separator
  delimiter extension locale currency language license licence role position job profession occupation career rank
  specialty speciality expertise field area capital city town country continent headquarters hometown birthplace
  birthday age nationality citizenship religion tongue genre sport instrument nickname username handle pronoun
`);

/** Properties whose value may be any word, even an adjective: "the status is blocked". */
export const STATES = wordSet(`status state mode level priority severity theme default visibility verbosity`);

/** Parts that one thing or person fills: "the database is Postgres", but not "the database is a bottleneck". */
export const ROLES = wordSet(`
  framework library runtime engine database backend frontend provider vendor platform editor ide shell terminal browser
  os compiler bundler linter formatter runner manager tool orm broker registry image branch strategy policy method
  algorithm protocol scheme convention target environment channel bucket entrypoint model endpoint directory folder
  email cache queue owner lead maintainer author contact boss head chief ceo cto president founder creator developer
  maker manufacturer reviewer approver oncall employer company team office home wife husband spouse partner mother
  father
`);

/** Nouns for a post, of which a person holds one: "has the role admin". */
export const POSTS = wordSet(`position role`);

/** "Raj is responsible for releases" is a role with no article. */
export const DUTIES = wordSet(`responsible accountable charge oncall`);

/** A thing is one of these of only one other: "a fork of", "native to". */
export const BELONGINGS = wordSet(`part product fork subsidiary division successor son daughter native originally`);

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
