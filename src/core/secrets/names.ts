/**
 * What a name says of its value. A `password` may be any word. A `secret`, such as an API key, is seldom one. A `hint`
 * has other meanings too (a parser's token, a map's key), so only a random value counts after it.
 */
export type NameKind = 'password' | 'secret' | 'hint';

/** Every name of a secret has one of these in it. */
export const NAME_STEM = /pass|pwd|(?<=_)pw|secret|token|credential|key|auth|(?<=[?&])sig/i;

const PASSWORD = /(?:password|passwd|passphrase|passcode|passwort)$|^(?:pwd|(?:db|pg|ssh|store|key)pass)$/;
const KEY_OWNER = /^(?:api|access|account|app|auth|secret|private|signing|encryption|master|licen[cs]e|client)$/;
const PUBLIC = /^(?:public|publishable|cache|primary|foreign|partition|sort|idempotency|page|next|ssh|host|gpg)$/;

/** After the name of a secret, these say that the value is about it: PASSWORD_FILE, tokenUrl. */
const ABOUT = new Set(
  `file path dir url uri endpoint name id ids arn ref env var header field param prefix type kind length len size min
  max count limit ttl expiry expires expiration timeout age policy regex pattern label placeholder prompt hint message
  error reset algorithm version provider store manager helper command method mode required enabled stdin`.split(/\s+/),
);

/** Null for a name, in any case and with any separators, that is not a secret's. */
export function kindOfName(name: string): NameKind | null {
  const words = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
  const kinds = words.map((word, index) => kindOfWord(word, words[index - 1] ?? '', name));
  const last = kinds.findLastIndex((kind) => kind !== null);
  const kind = kinds[last];
  if (!kind || words.slice(last + 1).some((word) => ABOUT.has(word))) return null;
  // DB_PASSWORD_PROD is a password, while passwordHasher may be anything.
  const isWhole = last === words.length - 1 || isVariable(name);
  return isWhole ? kind : kind === 'password' ? 'secret' : 'hint';
}

function kindOfWord(word: string, previous: string, name: string): NameKind | null {
  if (PASSWORD.test(word)) return 'password';
  if (word === 'pass' || word === 'pw') {
    return /^(?:db|smtp|mail|user|admin|root)$/.test(previous) || (previous && isVariable(name)) ? 'password' : 'hint';
  }
  if (PUBLIC.test(previous)) return null;
  if (word.endsWith('secret') || /^(?:api|access|secret|private)key$/.test(word)) return 'secret';
  if (word === 'key') return KEY_OWNER.test(previous) ? 'secret' : previous ? 'hint' : null;
  if (word.endsWith('token')) return KEY_OWNER.test(previous) || isVariable(name) ? 'secret' : 'hint';
  return /^(?:credentials?|auth|authorization)$/.test(word) ? 'hint' : null;
}

/** Written as the variables of an environment are. */
export function isVariable(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name);
}
