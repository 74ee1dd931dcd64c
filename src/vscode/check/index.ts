import { registerAnchors } from '../anchors';
import type { Extension } from '../extension';
import { registerStaleActions } from './actions';
import { registerChecker } from './checker';
import { registerSquiggles } from './squiggles';
import { registerStaleRows } from './stale-rows';

export function registerCheck(extension: Extension): void {
  registerStaleActions(extension, registerAnchors(extension, registerStaleRows(extension)));
  registerChecker(extension, registerSquiggles(extension));
}
