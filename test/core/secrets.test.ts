import assert from 'node:assert/strict';
import fc from 'fast-check';
import { sourceOf } from '../../src/core/anchors/source';
import { redact } from '../../src/core/secrets';
import { seeded } from '../support/seeded';

// Built from pieces, so that secret scanners pass over this file.
const random = (length) => 'q7Zk2LmX9vB4nR8tYw3Hc6Jd'.repeat(20).slice(0, length);
const armor = (edge, kind = 'RSA ') => `-----${edge} ${kind}PRIVATE` + ' KEY-----';
const jwt = ['ey' + 'JhbGciOiJIUzI1NiJ9', 'ey' + 'JzdWIiOiIxMjM0In0', random(43)].join('.');
const uuid = '550e8400-e29b-41d4-a716-446655440000';

/** A text with § where the secret stands, and the secret. */
const SECRETS = [
  ['The AWS key is §.', 'AK' + 'IA' + 'J5Q7ZK2LMX9VB4NR'],
  ['aws_secret_access_key = §', `${random(13)}/${random(7)}/${random(18)}`],
  ['Push with § from CI', 'gh' + 'p_' + random(36)],
  ['(§)', 'github' + '_pat_' + random(22) + '_' + random(59)],
  ['§', 'gl' + 'pat-' + random(20)],
  ['Slack: §', 'xo' + 'xb-1234567890-' + random(24)],
  ['https://hooks.slack' + '.com/services/§', 'T0123ABCD/B0123ABCD/' + random(24)],
  ['Stripe uses §', 'sk' + '_live_' + random(24)],
  ['OPENAI_API_KEY=§', 'sk' + '-proj-' + random(48)],
  ['use "§" for now', 'sk' + '-ant-api03-' + random(90)],
  ['maps?key=§&q=1', 'AI' + 'za' + random(35)],
  ['//registry.example.com/:_authToken=§', 'np' + 'm_' + random(36)],
  ['The cookie holds §, signed', jwt],
  ['The password for the staging database is §.', 'S3cr3tPass'],
  ['API key for Stripe: §', random(32)],
  ['so the password is\n§', 'hunter2x9'],
  ['Authorization: Bearer §', jwt],
  ['send Bearer §.', random(32)],
  ['Authorization: Basic §', Buffer.from('admin:opensesame').toString('base64')],
  ['postgres://app:§@db.internal:5432/app', 'hunter2'],
  ['redis://:§@cache:6379', 'p@ss:w0rd'],
  ['amqp://ann@example.com:§@broker', 'guest'],
  ['curl -s -u admin:§ https://example.com', 'letmein'],
  ['export API_KEY=§', random(20)],
  ['AWS_SESSION_TOKEN=§ aws s3 ls', random(400)],
  ['HEROKU_API_KEY=§', uuid],
  ['{"clientSecret": "§", "port": 80}', random(32)],
  ['password: §', 'S3cr3t!pw'],
  ['password: "§"', 'opensesame'],
  ['DB_PASS=§', 'correcthorse'],
  ['postgres://app:§@db/app', 'correct.horse'],
  ['postgres://app:§@db/app', 'SUPER_SECRET'],
  ['postgres://app:§@db/app', 'password'],
  ['curl -u admin:§ example.com', 'my_secret'],
  ['Server=db;Password=§;Encrypt=true', 'Tr0ub4dor'],
  ['The staging password is §.', 'hunter22'],
  ['My API key is §, keep it', 'a3f9c2e17b8d4056a3f9c2e17b8d4056'],
  ['deploy --token § --force', random(24)],
  ['secret is a token=§', random(8) + '-' + random(8)],
  ...['aB3&' + random(12), 'v7' + random(12), 'Summer.Rain2024', '$' + random(9), 'a;b,c)d'].map((value) => [
    'DB_PASSWORD=§',
    value,
  ]),
  ['DB_PASSWORD="§"', 'aB3(' + random(12)],
  ['DB_PASSWORD="§"', 'correct horse battery'],
  ['AWS_SECRET_ACCESS_KEY=§', '/' + random(39)],
  ['SECRET_KEY_BASE=§', random(64)],
  ['JWT_SECRET=§', 'opensesame'],
  ['Run `DB_PASSWORD=§` first.', 'opensesame'],
  ['Authorization: §', random(32)],
  ['https://vault.example.org/secret/§', 'p8d2m6w1c9t4x7b3n5q0'],
  ['\n\n## API key\n\n- §\n\n## Other\n', random(32)],
  ['\n| Setting | Value |\n| --- | --- |\n| Password | `§` |\n', 'hunter22'],
  ['Key:\n§\nIt is for staging.', [armor('BEGIN'), random(64), random(20) + '==', armor('END')].join('\n')],
  ['{"private_key": "§\\n"}', [armor('BEGIN', ''), random(64), armor('END', '')].join('\\n')],
  ['§\n\nThe port is 8080.', [armor('BEGIN', 'OPENSSH '), random(70), random(70), random(9)].join('\n')],
  ['§ (cut)', [armor('BEGIN'), 'Proc-Type: 4,ENCRYPTED', 'DEK-Info: AES-128-CBC,0A1B', '', random(64)].join('\n')],
];

const HARMLESS = [
  'The password for staging is in 1Password',
  'The token for CI is rotated every 30 days',
  'Fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8',
  `The tenant id is ${uuid}`,
  `The idempotency token is ${uuid}`,
  'The token expires after 3600 seconds, and max_tokens=4096',
  'The password is hashed with bcrypt',
  'The password is base64-encoded',
  'The password is 12-character minimum',
  'We moved the password to 1Password',
  'password: required',
  'password: z.string().min(8)',
  'Use Bearer authentication, not Basic authentication',
  'Authorization: Bearer $ACCESS_TOKEN',
  'Authorization: Bearer YOUR_ACCESS_TOKEN',
  'API_KEY=<your key>',
  'API_KEY=your-api-key-here',
  'apiKey: process.env.OPENAI_API_KEY',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'const token = getOAuth2AccessToken()',
  'token: OAuth2AccessToken',
  'secret: prod-db-credentials-2024',
  'GOOGLE_APPLICATION_CREDENTIALS=/etc/keys/a1b2c3d4e5f6.json',
  'PASSWORD_MIN_LENGTH=12 and DB_PASSWORD_FILE=/run/secrets/db',
  'connect(user=user, password=db_password)',
  'password = os.environ["DB_PASSWORD"]',
  'DB_PASSWORD=$(cat /run/secrets/db)',
  'password: "{{ vault_db_password }}"',
  '{"password": "Enter your password"}',
  'Required: ["DB_PASSWORD", "DB_HOST"]',
  'Log in with `mysql -u root -p` or `docker login --password-stdin`',
  'docker run --name mysql -p 3306:3306 mysql',
  '\n| Secret | Used by |\n| --- | --- |\n| `NPM_TOKEN` | release.yml |\n',
  '"password": os.environ["DB_PASSWORD"],',
  '$password: String!',
  'url={`/tiles?access_token=\\${process.env.MAP_TOKEN}\\`}',
  'PWD=/home/ann/project',
  'CACHE_KEY=9fceb02d0ae598e95dc9',
  'postgres://app:${DB_PASSWORD}@db/app',
  'postgres://user:<password>@host/db',
  'http://localhost:3000/@scope/pkg and git@example.com:team/app.git',
  'See sk-learn-model-selection-guide and task-1234567890abcdefghijklmn',
  'GitHub tokens look like gh' + 'p_' + 'x'.repeat(36),
  `A key file starts with ${armor('BEGIN')} and ends with ${armor('END')}`,
];

/** Each way to write a password down, with § in its place. */
const SYNTAXES = [
  'DB_PASSWORD=§',
  'export DB_PASSWORD_PROD="§"',
  "password          = '§'",
  'db:\n  password: §\n  port: 5432',
  '{"user":"ann","password":"§","port":80}',
  '{\\"password\\":\\"§\\"}',
  'os.environ["API_KEY"] = "§"',
  'const apiKey: string = "§";',
  "define('DB_PASSWORD', '§');",
  '<password>§</password>',
  '- name: DB_PASSWORD\n  value: §',
  'postgres://app:§@db/app',
  'mysql -u root -p§ shop',
  'docker login -u ann -p § registry.example.com',
  'deploy --password § --force',
  'The staging password is § for now',
  '## Password\n\n- §',
  '| User | Password |\n| --- | --- |\n| admin | § |',
];

describe('redact', () => {
  it('leaks at most 1 in 1,000 generated passwords, in whole or in part', () => {
    const next = seeded(1);
    const printable = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
    const alphabets = [
      printable,
      printable.filter((each) => /[\w!@#$%^&*-]/.test(each)),
      printable.filter((each) => /[a-z\d]/i.test(each)),
    ];
    const leaks = [];
    const runs = 1000;
    for (const syntax of SYNTAXES) {
      for (let run = 0; run < runs; run++) {
        const alphabet = alphabets[run % alphabets.length];
        const characters = Array.from(
          { length: 10 + (run % 15) },
          () => alphabet[Math.floor(next() * alphabet.length)],
        );
        const password = characters.join('').replaceAll('|', syntax.startsWith('|') ? '\\|' : '|');
        const { text } = redact(syntax.replace('§', () => password));
        // One mark at either end may be taken for a quote or for the sentence's own.
        const left = text.length - syntax.replace('§', '[REDACTED]').length;
        if (!text.includes('[REDACTED]') || left > 2) leaks.push(`${password} in ${text}`);
      }
    }
    assert.ok(leaks.length <= (SYNTAXES.length * runs) / 1000, `${leaks.length} leaks:\n${leaks.join('\n')}`);
  });

  it('keeps the number of every line in an anchor, and the secret in none', () => {
    const key = [armor('BEGIN'), random(64), armor('END')].join('\n');
    const { lines } = sourceOf(`${key}\n| User | Password |\n| - | - |\n| admin | ${random(12)} |`).redacted();
    assert.deepEqual([lines[1], lines[5]], ['[REDACTED]', '| admin | [REDACTED] |']);
  });

  for (const [text, secret] of SECRETS) {
    it(`redacts ${JSON.stringify(text)}`, () => {
      const clean = text.replace('§', '[REDACTED]');
      assert.deepEqual(redact(text.replace('§', secret)), { text: clean, count: 1 });
      assert.deepEqual(redact(clean), { text: clean, count: 0 });
    });
  }

  for (const text of HARMLESS) {
    it(`leaves ${JSON.stringify(text)}`, () => assert.deepEqual(redact(text), { text, count: 0 }));
  }

  it('finds each secret among others, and nothing the second time', () => {
    const line = fc.constantFrom(...SECRETS, ...HARMLESS.map((text) => [text]));
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const first = redact(lines.map(([text, secret]) => text.replace('§', secret)).join('\n- '));
        assert.equal(first.count, lines.filter(([, secret]) => secret).length);
        assert.deepEqual(redact(first.text), { text: first.text, count: 0 });
      }),
      { seed: 1 },
    );
  });
});
