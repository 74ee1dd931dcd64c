// `npm run screenshots`: the README's pictures, taken of the packaged extension in a real editor.
import path from 'node:path';
import { Journey, uninstall } from '../support/editor/journey';
import { OUT, ROOT, packageExtension } from '../support/editor/project';

const THEMES = { dark: 'Dark Modern', light: 'Light Modern' };

const CHARGE = `import { gateway } from '../support/gateway';
import type { Order, Receipt } from '../support/types';

// The bank rejects more than 3 retries a minute
const MAX_RETRIES = 3;

export async function charge(order: Order): Promise<Receipt> {
  for (let attempt = 1; ; attempt++) {
    const reply = await gateway.charge({
      cents: order.total,
      idempotencyKey: order.id,
    });
    if (reply.ok) return reply.receipt;
    if (attempt === MAX_RETRIES) throw reply.error;
    await gateway.backOff(attempt);
  }
}
`;

const FACTS = [
  { content: 'I prefer small pull requests', scope: 'general' },
  { content: 'Dana maintains the billing service', type: 'social' },
  { content: 'Run make seed before the tests', type: 'procedural' },
  { content: 'Never edit a merged migration', type: 'procedural' },
  { content: 'Checkout was down for an hour on Friday', type: 'episodic' },
  'Prices are stored in cents',
  'Prices are stored in cents',
  'Prices are stored in cents',
  'The project uses pnpm',
  'The payments API listens on port 4100',
  { content: 'The bank rejects more than 3 retries a minute', at: 'src/charge.ts:4-5' },
  { content: 'Dana maintains the search service', type: 'social' },
];

async function take(name: string, theme: string) {
  const ui = new Journey({
    name: 'checkout',
    files: { 'src/charge.ts': CHARGE },
    settings: {
      'workbench.colorTheme': theme,
      'editor.minimap.enabled': false,
      'typescript.validate.enable': false,
      'workbench.statusBar.visible': false,
    },
    prepare: (ui) => ui.seed(FACTS),
  });
  try {
    await ui.open();
    const { x, width } = (await ui.page.locator('.part.sidebar').boundingBox())!;
    await ui.page.mouse.move(x + width, 400);
    await ui.page.mouse.down();
    await ui.page.mouse.move(x + width + 150, 400, { steps: 3 });
    await ui.page.mouse.up();
    await ui.openFile('src/charge.ts');
    await ui.editor.locator('.glyph-margin-widgets > *').first().waitFor();

    await ui.command('Soul: Observe');
    await ui.answer('Soul: Observe', 'The payments API listens on port 4200');
    await ui.row('Memories', '4200').waitFor();
    await ui.command('Soul: Observe');
    await ui.toast('It replaced').hover();
    await ui.prompt('Soul: Observe');
    await ui.input.fill('prices are stored in cents.');
    await ui.prompt('Already known');
    await ui.page.locator('.monaco-hover:visible').waitFor({ state: 'detached' });
    await ui.page.screenshot({ path: path.join(ROOT, 'media', `screenshot-${name}.png`) });
  } finally {
    await ui.close();
  }
}

async function main() {
  process.env.SOUL_TEST_VSIX = packageExtension(path.join(OUT, 'screenshots.vsix'));
  for (const [name, theme] of Object.entries(THEMES)) await take(name, theme);
}

void main().finally(uninstall);
