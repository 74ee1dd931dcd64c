import type { CommandSpec } from '../command';

export const config: CommandSpec = {
  name: 'config',
  group: 'Set up',
  summary: 'Show the settings, or set one',
  words: ['key', 'value'],
  examples: ['soul config', 'soul config retain.updateMode append', 'soul config model.url ""   # back to the default'],
  async run({ soul, words: [key, value], out }) {
    const { configValue, configValues, setConfigValue } = await import('../../app/upkeep/config');
    if (key === undefined) {
      return out.result(configValues(soul), (values) =>
        Object.entries(values).map(([name, each]) => `${name} = ${shown(each)}`.trimEnd()),
      );
    }
    if (value !== undefined) setConfigValue(soul, key, value);
    out.result(configValue(soul, key), (now) => [value === undefined ? shown(now) : `${key} = ${shown(now)}`]);
  },
};

function shown(value: unknown): string {
  return typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
}
