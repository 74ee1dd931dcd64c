// dist/helper.js. Its one argument is the home that it serves.
import { DIST } from '../installation';
import { serve } from './serve';

void serve(process.argv[2]!, DIST);
