import { Box, Button, Flex, VisuallyHidden } from '@chakra-ui/react';
import { type KeyboardEvent, type ReactElement, useRef, useState } from 'react';
import type { Item } from '#model/reviews/items.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { type Action, DecisionCell, isDecidable, isFirstClick, isKept } from './decision-cell.tsx';
import { DecisionDialog, type Question } from './decision-dialog.tsx';
import { Holds, LastSeen, Note, Person, Suggested } from './item-cells.tsx';
import { nameOf } from './review-wording.ts';
import type { Choice, Decisions } from './use-decisions.ts';

const FACTS: Column<Item>[] = [
  { heading: 'Person', cell: (item) => <Person item={item} /> },
  { heading: 'Holds', cell: (item) => <Holds item={item} /> },
  { heading: 'Last seen', cell: (item) => item.present && <LastSeen item={item} present={item.present} /> },
  { heading: 'Suggestion', cell: ({ present }) => present && <Suggested suggestion={present.suggestion} /> },
];

/** With the version, so that a row is no longer selected once it has changed. */
const keyOf = ({ id, present }: Item): string => `${id} ${present?.version}`;

/** A changed item needs a look of its own, so no button takes it along with others. */
const isRoutine = (item: Item): boolean => item.decision === null && !item.is_changed;

export function ItemTable({ decisions, rows }: { decisions: Decisions; rows: Item[] }): ReactElement {
  const { saving, refusals, decide } = decisions;
  const [ticked, setTicked] = useState<string[]>([]);
  const [question, setQuestion] = useState<Question>();
  const table = useRef<HTMLDivElement>(null);
  const decidable = rows.filter(isDecidable);
  const routine = decidable.filter(isRoutine);
  const suggested = routine.filter(({ present }) => present?.suggestion.action === 'keep');
  const chosen = decidable.filter((item) => ticked.includes(keyOf(item)));

  const focusOn = (item: Item | undefined): void =>
    table.current?.querySelector<HTMLElement>(`[data-item="${item?.id}"]`)?.focus();
  const tick = (item: Item, isOn: boolean): void =>
    setTicked(isOn ? [...ticked, keyOf(item)] : ticked.filter((key) => key !== keyOf(item)));

  /** The row after a single one, or the first that a bulk decision leaves undecided. */
  function nextAfter(items: Item[]): Item | undefined {
    const isLeft = ({ id }: Item): boolean => !items.some((item) => item.id === id);
    const following =
      items.length === 1 ? decidable[decidable.findIndex((each) => !isLeft(each)) + 1] : undefined;
    return following ?? decidable.find((each) => isLeft(each) && each.decision === null && !saving[each.id]);
  }

  const untick = (items: Item[]): void =>
    setTicked(ticked.filter((key) => !items.some((item) => keyOf(item) === key)));

  async function saveAnswer(items: Item[], choice: Choice): Promise<void> {
    untick(items);
    if (await decide(items, choice)) focusOn(nextAfter(items));
  }

  function act(action: Action, items: Item[]): void {
    if (action !== 'keep') {
      const asked = action === 'end' ? 'keep' : 'remove';
      const last = refusals.find(({ item, choice }) => item.id === items[0]?.id && choice.decision === asked);
      return setQuestion({ action, items, refused: last?.choice });
    }
    // Keeping an item again would replace the comment and the name of whoever kept it.
    const unkept = items.filter((item) => !isKept(item));
    if (unkept.length > 0) void decide(unkept, { decision: 'keep' });
    untick(items);
    focusOn(nextAfter(items));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.target instanceof Element)) return;
    const id = event.target.closest('tr')?.querySelector('[data-item]')?.getAttribute('data-item');
    const index = decidable.findIndex((each) => String(each.id) === id);
    const item = decidable[index];
    if (!item) return;
    const shortcut = {
      arrowdown: () => focusOn(decidable[index + 1]),
      arrowup: () => focusOn(decidable[index - 1]),
      // A key that is held down must not confirm a whole page.
      k: () => event.repeat || act('keep', [item]),
      r: () => act('remove', [item]),
      e: () => item.kind === 'membership' && act('end', [item]),
      x: () => tick(item, !chosen.includes(item)),
    }[event.key.toLowerCase()];
    if (!shortcut) return;
    event.preventDefault();
    shortcut();
  }

  const selector: Column<Item> = {
    heading: 'Select',
    isSelector: true,
    cell: (item) =>
      isDecidable(item) && (
        <Checkbox
          label={<VisuallyHidden>Select {nameOf(item)}</VisuallyHidden>}
          checked={chosen.includes(item)}
          onChange={(isOn) => tick(item, isOn)}
        />
      ),
  };
  const decision: Column<Item> = {
    heading: 'Decision',
    cell: (item) => (
      <DecisionCell item={item} saving={saving[item.id]} onAction={(action) => act(action, [item])} />
    ),
  };
  const bulkButton = (action: Action, label: string, isOffered = true): ReactElement => (
    <Button
      size="sm"
      variant="outline"
      colorPalette={action === 'remove' ? 'red' : undefined}
      disabled={chosen.length === 0 || !isOffered}
      onClick={() => act(action, chosen)}
    >
      {label}
    </Button>
  );
  if (decidable.length === 0) return <DataTable label="Items" columns={[...FACTS, decision]} rows={rows} />;
  return (
    <>
      <Flex gap="2" align="center" wrap="wrap">
        <Box ps="17px" pe="2">
          <Checkbox
            label="Select undecided"
            disabled={routine.length === 0}
            checked={routine.length > 0 && routine.every((item) => chosen.includes(item))}
            onChange={(isOn) => setTicked(isOn ? [...chosen, ...routine].map(keyOf) : [])}
          />
        </Box>
        {bulkButton('keep', 'Keep Selected')}
        {bulkButton('remove', 'Remove Selected')}
        {bulkButton(
          'end',
          'Set End Date',
          chosen.every(({ kind }) => kind === 'membership'),
        )}
        {suggested.length > 0 && (
          <Button
            size="sm"
            ms={{ md: 'auto' }}
            onClick={(event) => isFirstClick(event) && act('keep', suggested)}
          >
            Keep {suggested.length} as Suggested
          </Button>
        )}
      </Flex>
      <Note hideBelow="md">
        In a row, press K to keep, R to remove, E to set an end date and X to select. The up and down arrows
        move between rows.
      </Note>
      <Box
        ref={table}
        onKeyDown={onKeyDown}
        css={{
          '& tbody tr:focus-within': { bg: 'bg.muted' },
          '& [data-item]': { scrollMarginBlock: '6rem' },
        }}
      >
        <DataTable label="Items" columns={[selector, ...FACTS, decision]} rows={rows} />
      </Box>
      {question && (
        <DecisionDialog
          {...question}
          onClose={() => setQuestion(undefined)}
          onConfirm={(choice) => void saveAnswer(question.items, choice)}
        />
      )}
    </>
  );
}
