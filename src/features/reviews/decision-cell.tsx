import { Button, Flex, IconButton, Stack } from '@chakra-ui/react';
import { CalendarClock, Check } from 'lucide-react';
import type { MouseEvent, ReactElement } from 'react';
import type { Item } from '#model/reviews/items.ts';
import { Note } from './item-cells.tsx';
import { nameOf } from './review-wording.ts';
import type { Saving } from './use-decisions.ts';

export type Action = 'keep' | 'remove' | 'end';

export function isDecidable({ present }: Item): boolean {
  return present?.refusal === null;
}

export function isKept({ decision, is_changed }: Item): boolean {
  return decision === 'keep' && !is_changed;
}

/** Keeping scrolls to the next row, so the second half of a double click could land on someone else's button. */
export function isFirstClick({ detail: clicks }: MouseEvent): boolean {
  return clicks <= 1;
}

function standingOf({ decision, decided_by, present }: Item): string | null {
  if (decision === 'remove') return `Removed by ${decided_by}`;
  if (!present) return 'This access has ended.';
  return decision === 'keep' ? `Kept by ${decided_by}` : present.refusal;
}

interface DecisionCellProps {
  item: Item;
  saving: Saving | undefined;
  onAction: (action: Action) => void;
}

export function DecisionCell({ item, saving, onAction }: DecisionCellProps): ReactElement {
  const name = nameOf(item);
  return (
    <Stack gap="1" minW="0">
      {isDecidable(item) && (
        <Flex gap="1.5" wrap={{ base: 'wrap', sm: 'nowrap' }}>
          <Button
            size="xs"
            variant={isKept(item) ? 'solid' : 'outline'}
            aria-label={`Keep ${name}`}
            aria-pressed={isKept(item)}
            data-item={item.id}
            onClick={(event) => isFirstClick(event) && onAction('keep')}
          >
            <Check /> Keep
          </Button>
          <Button
            size="xs"
            variant="outline"
            colorPalette="red"
            aria-label={`Remove ${name}`}
            onClick={() => onAction('remove')}
          >
            Remove
          </Button>
          {item.kind === 'membership' && (
            <IconButton
              size="xs"
              variant="outline"
              colorPalette="gray"
              title="Set an end date"
              aria-label={`Set an end date for ${name}`}
              onClick={() => onAction('end')}
            >
              <CalendarClock />
            </IconButton>
          )}
        </Flex>
      )}
      <Note minH="1lh">{saving && 'isBusy' in saving ? 'Saving…' : standingOf(item)}</Note>
      {item.comment && <Note>“{item.comment}”</Note>}
      {saving && 'error' in saving && (
        <Note color="fg.error" fontWeight="medium">
          Not saved
        </Note>
      )}
    </Stack>
  );
}
