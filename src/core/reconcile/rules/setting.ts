import type { Statement } from '../../language/parse/statement';
import { contentOf, type Term } from '../../language/parse/word';
import { MODALS } from '../../language/words/grammar';
import { SETTING_NOUNS } from '../../language/words/nouns';
import { isSameWord } from '../diff/align';
import type { Difference } from '../diff/difference';
import { keysOfParts } from '../evidence/state';
import { finding, type Finding } from '../finding';
import { labelledArrow } from '../reasons';

/** A name, the number that it is set to, and perhaps the number that it had before. */
interface Setting {
  name: string;
  value: Term;
  former: Term | undefined;
}

/** "nudge_interval changed from 10 to 20", then "User set nudge interval = 20": one setting, however it is told. */
export function namedSetting(difference: Difference): Finding | undefined {
  const { old, next } = difference;
  const was = settingIn(old);
  const now = was && settingIn(next);
  if (!was || was.name !== now?.name) return undefined;
  // `DEBUG` and `debug` may be two variables.
  if (old.terms.some((a) => next.terms.some((b) => a.key === b.key && !isSameWord(a, b)))) return undefined;
  if (was.value.key !== now.value.key) {
    const isEarlier = now.former !== undefined && now.former.key !== was.value.key;
    return finding(
      isEarlier ? 'conflicts' : 'supersedes',
      labelledArrow(difference, { from: [was.value], to: [now.value] }),
    );
  }
  const reason = `the same setting and value, ${now.value.text}`;
  return finding(was.former && !now.former ? 'implied' : 'restates', reason);
}

/** Only a text that says nothing else is read as a setting. */
function settingIn(statement: Statement): Setting | undefined {
  const { terms, change, doubt, time } = statement;
  const numbers = terms.filter(({ shape }) => shape === 'number');
  const former = numbers.find(
    (term) => change?.from.includes(term) || /^was$/i.test(terms[term.index - 1]?.text ?? ''),
  );
  const [value, ...others] = numbers.filter((term) => term !== former);
  if (!value || others.length > 0 || doubt !== undefined || time === 'future') return undefined;
  if (terms.some(({ role, sense }) => role === 'negation' || MODALS.has(sense))) return undefined;
  const isAssigned = value.pause === ':' || ['be', 'to'].includes(terms[value.index - 1]?.sense ?? '');
  const setter = terms.find((term) => term === change?.verb || term.key === 'set');
  // "The user set", "I changed".
  const said = contentOf(terms).filter(
    (term) =>
      term !== setter && !numbers.includes(term) && !(setter && term.index < setter.index && term.sense === 'user'),
  );
  const name = said.filter((term, i) => i < said.length - 1 || i === 0 || !SETTING_NOUNS.has(term.sense));
  const first = numbers[0]!.index;
  const isOnePhrase = said.every((term, i) => term.index < first && (i === 0 || term.index === said[i - 1]!.index + 1));
  if (!isAssigned || name.length === 0 || !isOnePhrase || (time === 'past' && !setter)) return undefined;
  return { name: name.flatMap(keysOfParts).join(' '), value, former };
}
