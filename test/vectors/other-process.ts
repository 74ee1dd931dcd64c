// Adds or removes a range of keys, one call for each, once the parent says go.
import { VectorFile } from '../../src/meaning/vectors';
import { entriesFor, range } from './support';

const [home, action, from, count] = process.argv.slice(2);
const file = new VectorFile(home, 'store');
process.once('message', () => {
  for (const key of range(Number(from), Number(count))) {
    if (action === 'add') file.add(entriesFor([key]));
    else file.remove([key]);
  }
  process.disconnect();
});
process.send('ready');
