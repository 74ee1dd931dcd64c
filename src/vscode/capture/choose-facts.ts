import * as vscode from 'vscode';
import type { Offer } from '../../app/capture/offer';
import { forQuickPick } from '../escape';
import { count } from '../wording';

/** Nobody ticks through more, and a longer list slows the editor. The rest of a section shares one row. */
const ROWS = 500;

interface Row extends vscode.QuickPickItem {
  offers: Offer[];
}

/** Lists the facts ticked, and the other sentences unticked. Undefined when the user backs out. */
export function chooseFacts(name: string, offers: Offer[]): Promise<Offer[] | undefined> {
  const facts = offers.filter(({ isFound }) => isFound);
  const found = rowsOf(facts);
  const others = rowsOf(offers.filter(({ isFound }) => !isFound));
  const heading = (label: string): Row => ({ label, kind: vscode.QuickPickItemKind.Separator, offers: [] });

  // `showQuickPick` opens before its rows arrive, and a quick Enter would then choose none.
  const pick = vscode.window.createQuickPick<Row>();
  pick.title = forQuickPick(`Retain ${name}: ${count(facts.length, 'new fact')}`);
  pick.placeholder = 'Tick what Soul should remember';
  pick.canSelectMany = true;
  pick.ignoreFocusOut = true;
  pick.items = [heading('found'), ...found, heading('left out'), ...others];
  pick.selectedItems = found;
  return new Promise<Offer[] | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems.flatMap((row) => row.offers)));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}

function rowsOf(offers: Offer[]): Row[] {
  const rows = offers.slice(0, ROWS).map((offer) => ({ label: forQuickPick(offer.content), offers: [offer] }));
  const rest = offers.slice(ROWS);
  return rest.length > 0 ? [...rows, { label: `… and ${count(rest.length, 'more sentence')}`, offers: rest }] : rows;
}
