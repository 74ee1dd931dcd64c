// Secrets that their own shape gives away, or their place in an address or a command. secretlint's rules are
// asynchronous and need Node 22, while redaction runs inside synchronous input validation on Node 20.

import { isPlaceholder, looksRandom, type Span } from './values';

interface Shape {
  /** Two groups that make up the whole match: the words that introduce the value, and the value. */
  pattern: RegExp;
  isSecret: (value: string) => boolean;
}

const PROVIDER_TOKENS = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}/, // AWS
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}/,
  /gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}/, // GitLab
  /(?:xox[abeoprs]|xapp)-[A-Za-z0-9-]{10,}/, // Slack
  /[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9+/=]{20,}/, // Stripe
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /(?:npm|hf|gsk|r8|lin_api|ntn|sbp|shp(?:at|ca|pa|ss)|do[opr]_v1|nfp)_[A-Za-z0-9]{30,}/,
  /(?:xai|pplx|PMAK|NRAK)-[A-Za-z0-9-]{27,}|dapi[a-f0-9]{32,}|SK[a-f0-9]{32,}/,
  /(?:pypi-AgE|dckr_pat_|hv[sb]\.|sntry[su]_|glsa_|figd_|ATATT3|AGE-SECRET-KEY-1)[\w=+/-]{20,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/, // SendGrid
  /\d{8,10}:AA[\w-]{32,}/, // Telegram
  /(?<![_-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JSON Web Token
];

const KEY_LABEL = '[A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----';
const KEY_GAP = String.raw`(?:[\s>"',]|\\[rn]){1,40}`;
const KEY_HEADER = String.raw`${KEY_GAP}(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}`;
const KEY_LAST_LINE = String.raw`\r?\n[A-Za-z0-9+/=]{1,15}(?=\r?\n|$)`;

/** A host and its port look like a user and a password: `http://localhost:3000/@scope`. */
const HOST_AND_PORT = String.raw`(?:(?<=(?:http|ws)s?:\/\/)[\w-]{1,200}|localhost|[\w-]{1,200}\.[\w.-]{1,200}):\d{1,5}[/?#,]`;
const NEXT_IN_LIST = String.raw`["'],["']\w{1,40}["':]|\w:\/\/`;
/** One argument of a command: what is inside its quotes, or else all up to a space or the end of a code span. */
const ARGUMENT = String.raw`(?<=")[^\n]{1,200}?(?="(?:\x60?[.,]?(?:\s|$)))|(?<=')[^\n]{1,200}?(?='(?:\x60?[.,]?(?:\s|$)))|(?<!["'])\S{1,200}?(?=\x60[.,]?(?:\s|$)|\s|$)`;

/** The programs that take a password after a short option, which means something else to others. */
const PASSWORD_OPTIONS = [
  [/mysql\w{0,8}|mariadb(?:-\w{1,8})?/, /-p/],
  [/(?:docker|podman|helm registry|oc|az|cf) login|mongo(?:sh|dump|restore|export|import)?/, /-p /],
  [/sshpass(?= -p)/, /-p ?/],
  [/redis-cli/, /-a /],
  [/sqlcmd/, /-P ?/],
] as const;

const isGiven = (password: string): boolean => !isPlaceholder(password);

const SHAPES: Shape[] = [
  {
    pattern: new RegExp(`()(-----BEGIN ${KEY_LABEL}(?:(?!-----)[^]){0,20000}-----END ${KEY_LABEL})`, 'g'),
    isSecret: (block) => /\n|\\n|[A-Za-z0-9+/]{16}/.test(block),
  },
  {
    // A key that was cut short: only its lines go, not the text after them.
    pattern: new RegExp(
      `()(-----BEGIN ${KEY_LABEL}(?:${KEY_HEADER}){0,4}(?:${KEY_GAP}[A-Za-z0-9+/=]{16,}){1,400}(?:${KEY_LAST_LINE})?)`,
      'g',
    ),
    isSecret: () => true,
  },
  {
    // The password may itself hold an @ or a slash, so it runs to the last @.
    pattern: new RegExp(
      String.raw`(:\/\/(?!${HOST_AND_PORT})[^\s:/?#"'<>[]{0,200}:)((?:(?!${NEXT_IN_LIST})\S){1,500})(?=@[\w[$<{-])`,
      'g',
    ),
    isSecret: isGiven,
  },
  {
    pattern: /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]{20,})/g,
    isSecret: () => true,
  },
  {
    pattern: /(\/(?:secret|token|password|api-?key)s?\/)([\w-]{16,})(?![\w-]|\.\w)/gi,
    isSecret: looksRandom,
  },
  {
    pattern: new RegExp(`(?<![A-Za-z0-9])()(${PROVIDER_TOKENS.map(({ source }) => source).join('|')})`, 'g'),
    isSecret: (token) => !/[_.-](?:x+|X+)$/.test(token.slice(-200)),
  },
  {
    // OpenAI and Anthropic. The prefix is short enough to begin an ordinary name, as in sk-learn-model-selection.
    pattern: /(?<![A-Za-z0-9])()(sk-[\w-]{20,})/g,
    isSecret: (key) => looksRandom(key) || /[A-Za-z0-9]{20}/.test(key.replace(/x{4,}/gi, '')),
  },
  { pattern: /(\bBearer[ \t]{1,4})([\w.~+/-]{11,}[\w~+/-]=*)/gi, isSecret: looksRandom },
  {
    pattern: /(\bAuthorization["']?[:=] ?["']?[A-Za-z-]{3,12} )([\w+/-]{8,}=*)(?![\w+/=-])/gi,
    isSecret: (value) => value.endsWith('=') || looksRandom(value),
  },
  {
    pattern: new RegExp(
      String.raw`(\bcurl [^\n]{0,200}?(?<= )(?:-u|--user) ["']?[^\s:]{1,100}:)(\S{1,200}?(?=["'\x60]{0,2}(?:\s|$)))`,
      'g',
    ),
    isSecret: isGiven,
  },
  ...PASSWORD_OPTIONS.map(([program, option]) => ({
    pattern: new RegExp(
      String.raw`(\b(?:${program.source})(?: (?![|&;])[^\s\x60]{1,100}){0,12}? ${option.source}["']?)(?!\x60[.,]?(?:\s|$))(${ARGUMENT})`,
      'g',
    ),
    // After `docker run --name mysql`, the same option publishes a port.
    isSecret: (password: string) => isGiven(password) && !/^[\d.:]+:\d+$/.test(password),
  })),
];

export function secretsByShape(text: string): Span[] {
  const spans: Span[] = [];
  for (const { pattern, isSecret } of SHAPES) {
    for (const { index, 1: lead = '', 2: value = '' } of text.matchAll(pattern)) {
      if (isSecret(value)) spans.push({ start: index + lead.length, end: index + lead.length + value.length });
    }
  }
  return spans;
}
