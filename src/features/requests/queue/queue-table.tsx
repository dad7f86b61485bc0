import { Button, Flex, Spacer, VisuallyHidden } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useSelector } from 'react-redux';
import { type RequestKind, requestPath } from '#model/requests/request-kinds.ts';
import type { QueueRow } from '#model/requests/requests.ts';
import { feedbackSlice } from '#shared/feedback.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { type Batch, nameOf } from './batch-dialog.tsx';
import { RequestTable } from './request-table.tsx';

interface QueueTableProps {
  kind: RequestKind;
  label: string;
  rows: QueueRow[];
  /** While the rows are read again, they may still hold the request that was just decided. */
  isStale: boolean;
  withoutIdentifier?: boolean;
  onDecide: (batch: Batch) => void;
}

/** Includes the status, the time and the warnings, so that a request loses its tick when it changes. */
const keyOf = ({ id, status, updated, warnings }: QueueRow): string =>
  `${id} ${status} ${updated} ${warnings.length}`;

/** A queue's rows, with the means to decide several, or the next one. */
export function QueueTable({ rows, isStale, onDecide, ...table }: QueueTableProps): ReactElement {
  const [ticked, setTicked] = useState<string[]>([]);
  const followsDecision = useSelector(feedbackSlice.selectors.shown) !== undefined;
  const decidable = rows.filter((row) => row.decidable);
  if (decidable.length === 0) return <RequestTable {...table} rows={rows} />;

  const chosen = decidable.filter((row) => ticked.includes(keyOf(row)));
  const unwarned = decidable.filter(({ warnings }) => warnings.length === 0);
  const next = followsDecision && !isStale && decidable.find(({ status }) => status === 'pending');
  const selector: Column<QueueRow> = {
    heading: 'Select',
    isSelector: true,
    cell: (row) =>
      decidable.some(({ id }) => id === row.id) && (
        <Checkbox
          label={<VisuallyHidden>Select {nameOf(row)}</VisuallyHidden>}
          checked={ticked.includes(keyOf(row))}
          onChange={(isOn) =>
            setTicked(isOn ? [...ticked, keyOf(row)] : ticked.filter((key) => key !== keyOf(row)))
          }
        />
      ),
  };
  return (
    <>
      <Flex gap="3" align="center" wrap="wrap" minH="9">
        <Flex ps="17px">
          <Checkbox
            label="Select all"
            disabled={unwarned.length === 0}
            hint={unwarned.length < decidable.length && 'Leaves out requests with a warning.'}
            checked={unwarned.length > 0 && unwarned.every((row) => chosen.includes(row))}
            onChange={(isOn) => setTicked(isOn ? [...chosen, ...unwarned].map(keyOf) : [])}
          />
        </Flex>
        {chosen.length > 0 && (
          <>
            <Button size="sm" onClick={() => onDecide({ action: 'approve', requests: chosen })}>
              Approve {chosen.length} Selected
            </Button>
            <Button
              size="sm"
              variant="outline"
              colorPalette="red"
              onClick={() => onDecide({ action: 'deny', requests: chosen })}
            >
              Deny {chosen.length} Selected
            </Button>
          </>
        )}
        <Spacer />
        {next && (
          <ButtonLink to={requestPath(next)} size="sm">
            Next request <ArrowRight />
          </ButtonLink>
        )}
      </Flex>
      <RequestTable {...table} rows={rows} lead={selector} />
    </>
  );
}
