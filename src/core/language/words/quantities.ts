import { toFirstOfGroup } from './list';

export const NUMBER_WORDS = toFirstOfGroup(`
  0 zero, 1 one, 2 two, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, 9 nine, 10 ten, 11 eleven, 12 twelve
  13 thirteen, 14 fourteen, 15 fifteen, 16 sixteen, 17 seventeen, 18 eighteen, 19 nineteen, 20 twenty, 30 thirty
  40 forty, 50 fifty, 60 sixty, 70 seventy, 80 eighty, 90 ninety
`);

/** Each unit with its spellings after a number. A lone `m` is a minute, a metre or a million, so it stands alone. */
export const UNITS = toFirstOfGroup(`
  nanosecond nanoseconds ns, microsecond microseconds µs, millisecond milliseconds ms msec millis
  second seconds s sec secs, minute minutes min mins, hour hours h hr hrs, day days d, week weeks wk wks
  month months mo, year years yr yrs, byte bytes, bit bits, kb kilobyte kilobytes, mb megabyte megabytes
  gb gigabyte gigabytes, tb terabyte terabytes, kib ki, mib, gib gi, tib, kbps, mbps, gbps, hz, khz, mhz, ghz
  px pixel pixels, rem, em, pt, % percent pct, time times x, character characters char chars, rps, rpm, qps, fps
  mm, cm, km, kg, m, k, am a.m, pm p.m
`);

/** Units that are an exact multiple of another, or of none. */
export const MULTIPLES = new Map<string, [factor: number, base: string]>([
  ['millisecond', [1, 'ms']],
  ['second', [1000, 'ms']],
  ['minute', [60_000, 'ms']],
  ['hour', [3_600_000, 'ms']],
  ['day', [86_400_000, 'ms']],
  ['week', [604_800_000, 'ms']],
  ['month', [1, 'month']],
  ['year', [12, 'month']],
  ['k', [1000, '']],
  ['M', [1_000_000, '']],
]);

export const MAGNITUDES = new Map(Object.entries({ hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 }));
