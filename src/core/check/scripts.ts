import { fieldsOf, manifestsOf, packageOf } from './manifests';
import type { Lookup, NameRule, Resolution, Snapshot } from './name';

const VALUED_FLAG = String.raw`(?:--(?:filter|workspace|prefix|cwd|dir|directory)|-[FCf]|(?<=\bnpm.*)-w|workspace)[ =]\S+`;
const FLAGS = String.raw`(?: (?:${VALUED_FLAG}|--?[a-z][\w=-]*|[A-Z_]+=\S*)){0,6}`;
const COMMAND = new RegExp(
  String.raw`(?<![\w./-])(npm|pnpm|yarn|bun|make|just)${FLAGS}( run(?:-script)?(?= [\w-]))?${FLAGS} (\w[\w:./-]*)(?![\w:./-]*[*<{$=])`,
  'g',
);
/** Without `run`, these are the package manager's own commands. */
const BUILT_IN =
  /^(?:i|install|ci|add|remove|update|upgrade|publish|pack|version|link|exec|dlx|x|init|create|audit|run)$/;
/** "make" and "just" are English words too. */
const INTRODUCES_COMMAND = /(?:\b(?:run|runs|running|with|via|use|using|then|by|is|call)|:|&&|\$) $/i;
const IN_ANOTHER_FOLDER = /--(?:filter|workspace|prefix|cwd|dir|recursive)|\s-[FCfrw]\b|\bworkspace\b|\bcd\s/;

interface Runner {
  files: string[];
  others?: RegExp;
  /** Null when the file cannot be parsed. */
  defines(text: string, name: string, isRun: boolean): boolean | null;
}

const PACKAGE: Runner = {
  files: ['package.json'],
  defines(text, name, isRun) {
    const manifest = packageOf(text);
    // Without `run`, the name may also be a dependency's program.
    const tables = isRun ? ['scripts'] : ['scripts', 'dependencies', 'devDependencies'];
    return manifest && tables.some((table) => Object.hasOwn(fieldsOf(manifest[table]), name));
  },
};

const RUNNERS: Record<string, Runner> = {
  make: {
    files: ['Makefile', 'makefile', 'GNUmakefile'],
    others: /\.mk$|^Makefile\./,
    defines: (text, name) =>
      [...text.matchAll(/^([^\s#:=][^#:=\n]*)::?(?!=)/gm)]
        .flatMap(([, targets]) => targets!.trim().split(/\s+/))
        .some((target) => target === name || fitsPattern(target, name)),
  },
  just: {
    files: ['justfile', 'Justfile', '.justfile'],
    others: /\.just$/,
    defines: (text, name) =>
      [...text.matchAll(/^(?:(?:alias|mod\??) +([\w-]+)|@?([\w-]+)(?: [^\n]*?)?:(?!=))/gm)].some(
        ([, alias, recipe]) => (alias ?? recipe) === name,
      ),
  },
};

/** `npm run build`, `pnpm --filter web test`, `make lint`, `just check`. */
export const scripts: NameRule = {
  kind: 'script',

  find: (text, placeOf) =>
    [...text.matchAll(COMMAND)].flatMap(({ 0: command, 1: runner, 2: run, 3: word, index }) => {
      const name = word!.replace(/[.:]+$/, '');
      const before = text.slice(Math.max(0, index - 200), index);
      const isEnglish = placeOf(index) === 'prose' && !INTRODUCES_COMMAND.test(before) && !/[-_]/.test(name);
      if (runner! in RUNNERS ? isEnglish : !run && isOwnCommand(runner!, name)) return [];
      const isElsewhere = IN_ANOTHER_FOLDER.test(before + text.slice(index).split(/[`\n]/, 1)[0]);
      const detail = [runner, run || runner === 'npm' ? 'run' : '', isElsewhere ? 'elsewhere' : ''].join(' ');
      return { name, start: index + command.length - word!.length, detail };
    }),

  resolve: (names, snapshot, asProof) => names.map((name) => resolve(name, snapshot, asProof)),

  describe({ name, detail = '' }, { where }, when) {
    const what = detail.startsWith('make') ? 'target' : detail.startsWith('just') ? 'recipe' : 'script';
    return `the ${what} ${name} ${when ? `was removed from ${where} ${when}` : `is no longer in ${where}`}`;
  },
};

function isOwnCommand(runner: string, name: string): boolean {
  if (runner === 'npm') return !/^(?:test|start|stop|restart)$/.test(name);
  return BUILT_IN.test(name) || (runner === 'bun' && /^(?:test|build)$/.test(name));
}

function resolve({ name, folder, detail = '' }: Lookup, snapshot: Snapshot, asProof: boolean): Resolution | null {
  const [command = '', run, elsewhere] = detail.split(' ');
  const runner = RUNNERS[command] ?? PACKAGE;
  // A target may have moved into an included file, so only a package's script is bound to its manifest.
  const isBound = !elsewhere && runner === PACKAGE;
  for (const { where, text, reach } of manifestsOf(snapshot, folder, runner.files, runner.others)) {
    if (runner.defines(text, name, asProof || Boolean(run)) ?? !asProof)
      return { where, reach: isBound ? reach : 'any' };
  }
  return null;
}

function fitsPattern(target: string, name: string): boolean {
  const [start = '', end] = target.split('%');
  return end !== undefined && start + end !== '' && name.startsWith(start) && name.endsWith(end);
}
