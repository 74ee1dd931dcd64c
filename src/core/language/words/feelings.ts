import { words } from './list';

/** The sentiment lexicon scores these words, but developers use them without feeling: "kill the process". */
export const TERMS_OF_ART = new Set(
  words(`
    abort aborted aborts accept accepted accepts active allow avoid bad block blocked blocking blocks bug bugs cancel
    canceled cancelled charges clean cleaner clear collision conflict conflicts crash critical cut dead deadlock debt
    defer delay delayed denied deny dirty disabled drop dropped dump empty error errors escape exclude extend fail
    failed failing fails failure failures fake fatal fine forced fresh grace graceful grant granted help hide ignore
    ignored important invalid join kill killed killing kills lazy leak like limit limited limits lint loss missing no
    panic pay please postpone pretty prevent prevents promise promises protected reject rejected rejects resolve
    resolved resolves safe safely secure severe share shared significant slash solid solution spark stop stopped strong
    success successful successfully super support supported supports swift threat top true trust trusted
    unsupported vulnerability want warn warning warnings yes`),
);

/** Small talk, which does not make an exchange worth keeping. */
export const PLEASANTRIES = `hi hello hey morning afternoon evening night bye goodbye later see ok okay yes yeah yep sure please
  cheers lol haha go ahead going continue sounds looks works worked got get let know think thing things today day weekend
  week weather coffee lunch doing well much lot really all again now right back everyone everything exactly needed help
  tomorrow time talk soon break hope one sec moment`;
