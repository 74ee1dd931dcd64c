import type { NameKind } from './names';

export const REDACTED = '[REDACTED]';

/** Where a secret stands in a text. `end` is the first position after it. */
export interface Span {
  start: number;
  end: number;
}

/**
 * How a value stands to its name. A `literal` can be nothing but the value: `PASSWORD=x`, `"password": "x"`. A
 * `setting` fills the rest of its line. A `mention` may be the next word of a sentence, or a variable in code.
 */
export type Standing = 'literal' | 'setting' | 'mention';

const SHORTEST = 4;
const SHORTEST_MENTIONED = 6;
const SHORTEST_RANDOM = 8;

const NAMES_A_SECRET = /pass|pwd|pw\b|secret|token|key|cred|auth|env|config|conf\b|settings|args|opt|vault|^var\./i;
const TECHNICAL_TERM =
  /^(?:(?:sha|md|argon|base|utf|aes|pbkdf|rsa|oauth|[hre]s|ed|v|u?int|[iu])-?\d{1,5}[a-z]{0,2}(?:-[a-z\d]+)*|\d+\+?-?[a-z]+(?:-[a-z]+)*|1password|[bs]crypt|\d{4}-\d\d-\d\d|v?\d+(?:\.\d+)+)$/i;
const NOT_A_VALUE =
  /^(?:pass(?:word)?|secret|token|str|string[!?]?|text|bytes|number|bool(?:ean)?|true|false|none|null|nil|undefined|empty|blank|unset|required|optional|prompt|hidden|redacted|value|todo|same|unknown|write|read|inherit|include|omit|same-origin)$/i;

export function isSecretValue(value: string, kind: NameKind, standing: Standing): boolean {
  if (value.length < SHORTEST || isPlaceholder(value) || NOT_A_VALUE.test(value) || isLocation(value)) return false;
  if (kind === 'hint') return looksGenerated(value) && !isCode(value);
  if (standing === 'literal') return !isCode(value) && !(kind === 'secret' && namesAnother(value));
  if (isCode(value) || isTechnicalTerm(value) || namesAnother(value)) return false;
  if (kind === 'secret') return looksGenerated(value) || (standing === 'setting' && looksChosen(value));
  if (value.length < SHORTEST_MENTIONED) return false;
  return looksChosen(value) || (standing === 'setting' && /^[\w.-]+$/.test(value) && !/(?:ed|ly|ing)$/.test(value));
}

const VARIABLE = /^(?:\$(?:env:)?[A-Za-z_]\w*|%\w+%|%\(\w+\)s|#?\{[\w.]+\}|<[\w .:/'-]+>|\[[\w -]+\]|__\w+__)$/;
const EXPRESSION = /^(?:\\?\$\{[\w.]+\}[\\`"'}]+|\\\$\{.*\}|\$?\{\{.*\}\}|\$\{.*\}|\$\(.*\)|<%.*%>)$/;

/** Stands in for a secret: $VAR, ${var}, <password>, ****. A password may start as these do, so all of it must fit. */
export function isPlaceholder(value: string): boolean {
  if (value.includes(REDACTED) || /^(?:%s|\$\d|[*•]+|[xX]+|(?:[\w-]{0,12})(?:\.{3}|…|[_-][xX]{3,}))$/.test(value)) {
    return true;
  }
  return (VARIABLE.test(value) || EXPRESSION.test(value)) && isWords(value);
}

/** Says where the secret is kept. */
function isLocation(value: string): boolean {
  if (/^[a-z]{2,}:\/\/|^arn:aws|^\[?!?\[[^\]]*\]\((?:https?:|#|[\w./-]+\))/.test(value)) return true;
  const isPath = /^(?:~|\.{1,2}|\$\w+|\$\{\w+\})?(?:\/[\w.-]+)+\/?$|^[\w.-]+(?:\/[\w.-]+)+$|^\.env[\w.]*$/.test(value);
  return isPath && (isWords(value) || /\/[a-z]{3,}\/.*\.[a-z]{3,4}$/.test(value));
}

/** Fetches the secret, or names a variable that holds it: process.env.KEY, getenv(…), DB_PASSWORD, your-key-here. */
function isCode(value: string): boolean {
  const [, callee, bracket] = /^[&*]?([A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_]\w*)*)(!?[([<])?/.exec(value) ?? [];
  if (callee === undefined || !isWords(value)) return false;
  if (bracket) return /^[\w$.:?&*>-]{3,}!?[([<](?:[\w"'`$.,:/()[\]{}<> -]*[)\]>"',]|[a-z_]*)[!?;,]?$/.test(value);
  if (/^(?:your|my|example|insert|replace)[_-][a-z_-]+$|[_-]here$|^[A-Z]+(?:_[A-Z]+\d?)+$/i.test(value)) {
    return /^(?:your|my|example|insert|replace)[_-]|[_-]here$/i.test(value) || value === value.toUpperCase();
  }
  const isPath = /\.|::|->/.test(callee) && /^[!?;,)]*$/.test(value.slice(value.indexOf(callee) + callee.length));
  return isPath && NAMES_A_SECRET.test(value) && !/\d\d$/.test(callee);
}

/** The name of a variable, a type or a stored secret: `dbPassword`, `SecretStr`, `prod-db-credentials-2024`. */
function namesAnother(value: string): boolean {
  const isName = /^[A-Za-z]+(?:[_-][A-Za-z]+)+(?:-\d+)?$|^[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$/.test(value);
  return isName && NAMES_A_SECRET.test(value) && isWords(value);
}

function isTechnicalTerm(value: string): boolean {
  return TECHNICAL_TERM.test(value) && isWords(value.replace(/\d+/g, ' '));
}

const WORDS =
  /^(?:[a-z]+|[A-Z]+s?|(?:[a-z]{2,}|[A-Z]{0,4}[A-Z][a-z]{2,})(?:\d?(?:[A-Z]{1,4}[a-z]{2,}|Id|Db|To|Of|By|In|Or))*(?:[A-Z]{2,4})?)?\d{0,4}$/;

/** Whether each run of letters and digits reads as a word, or as words joined in camel case. */
function isWords(value: string): boolean {
  const runs = value.match(/[A-Za-z0-9]+/g) ?? [];
  const isWord = (run: string): boolean =>
    run.length <= 48 && (WORDS.test(run) || /^(?:k8s|i18n|[a-z]\d+[a-z]{3,}|e2e)$/i.test(run));
  return runs.every(isWord) && runs.some((run) => /[A-Za-z]{2}/.test(run));
}

/** Has more in it than a word of a sentence does. */
function looksChosen(value: string): boolean {
  if (/\s/.test(value) || !/[A-Za-z0-9]/.test(value)) return false;
  return (
    /[\d!@#$%^*&+=?~|\\<>{}[\]();:]/.test(value) || !isWords(value) || /[a-z][^a-zA-Z][A-Z].*[^a-zA-Z]/.test(value)
  );
}

/** A key, or a password from a generator. */
function looksGenerated(value: string): boolean {
  if (value.length < SHORTEST_RANDOM || /[^!-~]/.test(value)) return false;
  const classes = [/[a-z]/, /[A-Z]/, /\d/, /[!@#$%^&*+=?~|\\;]/].filter((each) => each.test(value)).length;
  return (
    (value.length >= 12 && looksRandom(value)) ||
    classes === 4 ||
    (classes >= 2 && /[A-Z]/.test(value) && !isWords(value))
  );
}

/** Has a run that mixes digits with letters, or changes case more often than words do. */
export function looksRandom(value: string): boolean {
  return value.split(/[^A-Za-z0-9]+/).some((run) => {
    if (run.length < SHORTEST_RANDOM) return false;
    const isName = /^[A-Z]{0,2}[a-z]{2,}\d{0,3}(?:[A-Z][a-z]{2,}\d{0,3})*$/.test(run.slice(0, 64));
    if (/\d/.test(run)) return /[A-Za-z]/.test(run) && !isName;
    return (run.match(/[a-z][A-Z]/g)?.length ?? 0) * 6 > run.length && !isName;
  });
}
