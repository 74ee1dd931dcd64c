import { toFirstOfGroup } from './list';

/** Irregular English forms. Those that are also common words of their own (left, bit, ground, rose) are not folded. */
export const IRREGULAR_FORMS = toFirstOfGroup(`
  be am is are was were been being, have has had having, do does did done doing, go goes went gone going
  use uses used using, add added adding, die died dying, lie lied lying, tie tied tying, try tried tries
  arise arose arisen, become became, begin began begun, bend bent, bind bound, blow blew blown, break broke broken
  bring brought, build built, burn burnt, buy bought, catch caught, choose chose chosen, come came, deal dealt
  dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen
  feed fed, feel felt, fight fought, find found, fly flew flown, forbid forbade forbidden, forget forgot forgotten
  forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given, grow grew grown, hang hung
  hear heard, hide hid hidden, hold held, keep kept, know knew known, lay laid, lead led, learn learnt, lend lent
  lose lost, make made, mean meant, meet met, override overrode overridden, overwrite overwrote overwritten
  pay paid, rebuild rebuilt, rerun reran, rewrite rewrote rewritten, ride rode ridden, ring rang rung, rise risen
  run ran, say said, see saw seen, seek sought, sell sold, send sent, shake shook shaken, shoot shot, show shown
  shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, sleep slept, speak spoke spoken, spend spent
  spin spun, stand stood, steal stole stolen, stick stuck, strike struck, swim swam swum, take took taken
  teach taught, tear tore torn, tell told, think thought, throw threw thrown, understand understood
  undo undid undone, wake woke woken, wear wore worn, win won, write wrote written
  child children, person people, man men, woman women, foot feet, tooth teeth, mouse mice, wife wives, half halves
  knife knives, shelf shelves, index indices, matrix matrices, vertex vertices, analysis analyses
  criterion criteria, schema schemata, status statuses, alias aliases, bus buses, quiz quizzes
`);

/** Words that only look inflected, and would otherwise fold into another word. */
export const UNINFLECTED = new Set(
  'news https always perhaps alias canvas bias atlas series redis during nothing evening string spring embed'.split(
    ' ',
  ),
);
