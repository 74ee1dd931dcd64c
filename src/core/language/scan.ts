/** `code` is a path, flag, identifier or URL; `unspaced` is a run of a script that has no spaces between words. */
export type LexemeKind = 'word' | 'number' | 'code' | 'symbol' | 'punctuation' | 'unspaced';

export interface Lexeme {
  kind: LexemeKind;
  text: string;
  /** The offset in the normalised text. */
  start: number;
  /** Between backticks. */
  quoted: boolean;
}

// Thai, Lao, Myanmar, Khmer, kana and Han.
const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\u{20000}-\u{323af}`;

/** The pattern of a lexeme, given that of a letter or digit. */
function lexemePattern(letter: string, flags: string): RegExp {
  const url = String.raw`[a-z]{2,12}:\/\/[!#-&*-;=?-_a-~]*[\w/]`;
  const prefix = String.raw`(?:(?<![\w)\]])(?:--?|\+(?=\d)|[~.*]{0,2}\/\.?|\*?\.|[@#$]))?`;
  const joint = String.raw`(?:[-.:/\\@']|::|:\\|\/[.*@]{1,2}\/?\.?|(?<=\d),(?=\d{3}(?!\d)))`;
  const suffix = String.raw`(?:(?:\+\+|[+#]|\/\*{0,2})(?!\w))?`;
  const operator = String.raw`[<>!=]==?|[-=]>|<-|&&|\|\||--|\.\.\.?`;
  return new RegExp(`(${url}|${prefix}${letter}+(?:${joint}${letter}+)*${suffix})|${operator}|\n|\\S`, flags);
}

const ASCII_LEXEME = lexemePattern(String.raw`\w`, 'g');
// Unicode classes take milliseconds to compile, which a one-shot command on plain text should not pay.
let unicodeLexeme: RegExp | undefined;
let unspacedStart: RegExp | undefined;

function patternFor(text: string): RegExp {
  if (!/[^\s -~]/.test(text)) return ASCII_LEXEME;
  unicodeLexeme ??= new RegExp(
    `[${UNSPACED}]+|${lexemePattern(String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_])`, 'u').source}`,
    'gu',
  );
  return unicodeLexeme;
}

/** Folds Unicode form, width and quote style. Full NFKC would go too far: it turns 10² into 102. */
export function normalize(text: string): string {
  if (!/[^\s -~]/.test(text)) return text;
  return text
    .replace(/[\uff01-\uff9f\ufb00-\ufb06]+/g, (wide) => wide.normalize('NFKC'))
    .normalize('NFC')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”„«»「」]/g, '"')
    .replace(/[‐‑−]|(?<=\d)–(?=\d)/g, '-')
    .replace(/\u00ad|\u200b|\ufe0f|\ufeff/g, '');
}

/** Cuts normalised text into lexemes. Everything but white space and backticks lands in one. */
export function scan(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let quoteEnd = -1;
  for (const match of text.matchAll(patternFor(text))) {
    const start = match.index;
    if (match[0] !== '`') {
      lexemes.push({ kind: kindOf(match[0], match[1] !== undefined), text: match[0], start, quoted: start < quoteEnd });
    } else if (start > quoteEnd && /[^\s`]/.test(text[start + 1] ?? ' ')) {
      quoteEnd = text.indexOf('`', start + 1);
    }
  }
  return lexemes;
}

function kindOf(text: string, hasLetters: boolean): LexemeKind {
  if (!hasLetters) {
    if (/^(?:[-.,;:!?()"'\n—–…。、¿¡•・]|--|\.\.\.)$/.test(text)) return 'punctuation';
    unspacedStart ??= new RegExp(`^[${UNSPACED}]`, 'u');
    return unspacedStart.test(text) ? 'unspaced' : 'symbol';
  }
  if (/^[-+$vV]?\.?\d[-\d.,:/]*(?:\.x|\+)?$/.test(text)) return 'number';
  return /^[-+]|[\d_.:/\\@#$+*]/.test(text) ? 'code' : 'word';
}

/** The bare words of a text in lower case, to count or to look up in a list. A path or a compound gives its parts. */
export function plainWords(text: string): string[] {
  return scan(normalize(text).toLowerCase()).flatMap(({ kind, text }) => {
    if (kind === 'punctuation' || kind === 'symbol') return [];
    return text.split(/[!-&(-/:-@[-`{-~]+/).filter(Boolean);
  });
}
