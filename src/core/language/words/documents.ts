// What the Markdown reader knows of the language. A word missing here costs at most a needless heading on a memory.

const set = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** A heading made only of these names a subject. Any other may limit what is under it: "Windows", "Staging". */
export const TOPICS = set(`
  a about additional agent agents ai an and api architecture assistant background basic basics behavior behaviour best
  branch branches branching build building cd change changes ci claude code codebase coding collaboration command
  commands comments commit commits common config configuration context contributing contribution contributor convention
  conventions copilot core critical cursor data database decision decisions dependencies deploy deploying deployment
  deployments deploys design details dev developer development directives directory doc docs documentation environment
  error essential fact facts file files for format formatting general getting git guidance guide guideline
  guidelines handling how important info information infrastructure install installation instruction instructions
  introduction invariants key knowledge layout learned learnings lessons lint linting logging main md memories memory
  messages misc miscellaneous more my naming note notes of operational operations organization other our overview people
  performance philosophy policies policy pr practices preferences principles process project prs pull quality quick
  quickstart reference release releases reminders repo repository request requests requirements review reviews rule rules
  running security services settings setup stack standards start started structure style summary team tech technical test
  testing tests the things tips to tooling tools usage user validation work workflow workflows working workspace writing
`);

/** Words with which a whole sentence starts: an order, or a subject. */
export const SENTENCE_OPENERS = set(`
  add always apply ask assume avoid be build bump call check choose commit create declare default define delete deploy do
  document don't edit ensure explain export extend favor favour find fix follow format give handle implement import
  include indent install keep leave let limit lint log make mark mock move name never only open pass pin place prefer
  preserve push put read rebase regenerate remove rename replace report respect return reuse review run see send set sign
  skip sort split squash start stop store tag test throw treat try update use validate verify wrap write
  all each every i our the we you
`);

/** Words that can stand in a ban without saying what it bans: "Things you must never do". */
export const FILLERS = set(`
  agent agents allowed always are circumstances common do ever absolutely list must patterns please practices s should
  strictly that these things this to under we what you
`);

export const FINITE_VERBS = set(`
  am are aren't can can't cannot did do does doesn't don't goes had has have is isn't lives may must needs owns prefers
  requires runs shall should shouldn't takes use uses was were will won't
`);

/** Opens a sentence that leans on the one before it. */
export const REFERS_BACK =
  /^(?:it|its|they|their|that|those|otherwise|then|instead|however|but|so|or|for example|(?:why|how to apply)(?=:)|e\.g\.|(?:this|these)(?! (?:repo|repository|project|package|codebase|app|file|document|library)\b))(?![\p{L}-])/iu;

export const POINTS_AHEAD = /\b(?:following|below|follows|these)\b/i;

/** Turns round what follows. A title or a list's introduction with one of these is always carried. */
export const NEGATIVE =
  /\b(?:never|not|no|non|don['’]?ts?|avoid\w*|forbid\w*|prohibit\w*|ban(?:ned)?|disallow\w*|deprecated|obsolete|anti-?patterns?|pitfalls?|mistakes?|wrong|bad|out of scope|nie(?:mals)?|nicht|verboten|jamais|interdit\w*|nunca|prohibido)\b|никогда|нельзя|запрещ|禁止|不要|❌|🚫|⛔/i;

export const POSITIVE = /\b(?:do|dos|always|allowed|instead|good|correct|prefer\w*|required|must|should|ask)\b|✅/i;

/** A heading that ends so is over a list of what not to do: "Traps to avoid". "No global state" is a ban by itself. */
export const LABELS_BANS =
  /(?:\bto avoid|\bnot to \w+|\bnever do|\b(?:forbidden|prohibited|banned|disallowed|not allowed|anti-?patterns?|don['’]?ts))\W{0,4}$|^\W{0,4}(?:forbidden|prohibited|banned|disallowed) \w+$/i;

export const OPENS_WITH_BAN = /^\W{0,4}(?:never|don['’]t|do not|avoid|no)\b/i;

/** Makes what follows depend on someone's leave. */
export const ASKS_FIRST =
  /\b(?:ask (?:first|before)|(?:requires?|needs?) (?:\w+ )?(?:approval|permission|confirmation))\b/i;

/** Ends a lead-in whose sentence each item finishes. */
export const HALF_SENTENCE =
  /\b(?:always|must|should|may|can|will|to|from|with|for|in|on|by|of|is|are|be|uses?|prefer|includes?|requires?|needs?|if|when|unless)[*_]{0,2}:?$/i;

/** Makes a lead-in true of its list as a whole, and of no item alone. */
export const EXCLUSIVE = /\b(?:only|either|both|unless|except|exactly|(?:one|all|any) of|in order)\b/i;

/** The status of a decision record that does not hold, or not yet. */
export const NOT_IN_FORCE =
  /^\W{0,4}(?:super[sc]eded|deprecated|rejected|obsolete|withdrawn|replaced|abandoned|proposed|draft)\b/i;

export const NAMES_STEPS = /\b(?:steps|in (?:this |that |the following )?(?:exact )?order)\b/i;

/** Over a numbered list, says that the numbers only count its items. */
export const NAMES_RULES = /\b(?:rules|reminders|principles|pitfalls|guidelines|conventions|tips|preferences|facts)\b/i;

/** Says nothing about the project: a badge, a table of contents, a tool's stock first line. */
export const FURNITURE = [
  /^(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?\s*)+$/,
  /^\[[^\]]*\]\(#[^)]*\)$/,
  /^\[[^\]]+\]: \S+$/,
  /^This (?:file|document) (?:provides|gives|contains) (?:guidance|instructions) (?:to|for) (?:(?!\. ).)*$/,
  // A template's blank that nobody filled in: "Name: [Your name]".
  /^(?:[^:\n]{1,40}: )?(?:\[[\p{L} '/]+ [\p{L} '/]+\]|\[(?!REDACTED)[A-Z_]{4,}\]|TODO|TBD)\.?$/u,
  /^(?:[^:\n]{1,40}: )?[[<](?:your|insert|describe|enter|e\.g\.)(?!\w)[^\]>]*[\]>]\.?$/i,
  /^[^\p{L}\p{N}]*$/u,
];

/** A heading that states a condition, or picks out some of a project's parts: "When releasing", "Generated files". */
export const LIMITING_HEADING =
  /^\W{0,4}(?:when|while|if|unless|during|before|after|in|inside|on|for)\s|\bonly\b|(?<!\b(?:and|key|important|main))(?<=\w) (?:branches|files|folders|directories|tests|packages|modules|components|scripts|services|endpoints|builds|jobs|migrations|apps)\W{0,4}$/i;
