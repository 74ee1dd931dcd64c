import * as vscode from 'vscode';
import type { Offer } from '../../app/capture/offer';
import { forQuickPick } from '../escape';
import { count } from '../wording';

/** Past this, a list of what was left out is of no use, and slows the editor. */
const OTHERS_SHOWN = 500;

/** Lists the facts ticked, and the other sentences unticked. Undefined when the user backs out. */
export async function chooseFacts(name: string, offers: Offer[]): Promise<Offer[] | undefined> {
  const found = offers.filter(({ isFound }) => isFound);
  const others = offers.filter(({ isFound }) => !isFound).slice(0, OTHERS_SHOWN);
  const section = (label: string, some: Offer[]): (vscode.QuickPickItem & { offer?: Offer })[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...some.map((offer) => ({ label: forQuickPick(offer.content), picked: offer.isFound, offer })),
  ];
  const chosen = await vscode.window.showQuickPick([...section('found', found), ...section('left out', others)], {
    title: forQuickPick(`Retain ${name}: ${count(found.length, 'new fact')}`),
    placeHolder: 'Tick what Soul should remember',
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return chosen?.flatMap(({ offer }) => offer ?? []);
}
