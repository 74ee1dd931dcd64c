import { words } from './list';

/** Words too common to search by. */
export const STOP_WORDS = new Set(
  words(`
    a an the this that these those some any each such
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs 's
    am is are was were be been being do does did done doing have has had having
    will would shall should can could may might must
    and or but if then than so as because while nor not no
    of in on at to for from by with into onto about over under up out off
    what which who whom whose when where why how there here also too very just
    der die das den dem des ein eine und ist sind le la les un une et est du el los las una y es и в на с
  `),
);
