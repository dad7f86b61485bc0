import { Button, Stack, Text } from '@chakra-ui/react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Loaded, type Query } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';

interface RevocationPanelProps<Row> {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  query: Query<{ rows: Row[]; may_revoke: boolean }>;
  columns: Column<Row>[];
  /** With `all`, one button revokes every row. */
  wording: { verb: string; one: (row: Row) => string; all?: string; none: string; effect: string };
  /** Takes a row's id, or `all`. */
  revoke: (id: string) => Promise<unknown>;
  /** Beneath the list. */
  children?: ReactNode;
}

/** A list of credentials or sessions, each of which can be ended after a confirmation. */
export function RevocationPanel<Row extends { id: string | number }>(
  props: RevocationPanelProps<Row>,
): ReactElement {
  const { title, description, actions, query, columns, wording, revoke, children } = props;
  const [toConfirm, setToConfirm] = useState<{ id: string; what: string }>();
  const { submit, busy, failure } = useSubmit(async (id: string) => {
    await revoke(id);
  });
  const button = (id: string, what: string, text: string): ReactElement => (
    <Button
      size="xs"
      variant="outline"
      colorPalette="red"
      aria-label={`${wording.verb} ${what}`}
      disabled={busy}
      onClick={() => setToConfirm({ id, what })}
    >
      {text}
    </Button>
  );
  const action: Column<Row> = {
    heading: wording.verb,
    isAction: true,
    cell: (row) => button(String(row.id), wording.one(row), wording.verb),
  };
  const mayRevokeAny = query.data?.may_revoke && query.data.rows.length > 0;
  const revokeAll = mayRevokeAny && wording.all && button('all', wording.all, `${wording.verb} All`);
  return (
    <Panel title={title} description={description} actions={actions ?? revokeAll}>
      <Stack gap="4">
        <FailureNotice failure={failure} />
        <Loaded query={query}>
          {({ rows, may_revoke }) =>
            rows.length > 0 ? (
              <DataTable label={title} columns={may_revoke ? [...columns, action] : columns} rows={rows} />
            ) : (
              <Text textStyle="sm" color="fg.muted">
                {wording.none}
              </Text>
            )
          }
        </Loaded>
        {children}
      </Stack>
      {toConfirm && (
        <ConfirmDialog
          title={`${wording.verb} ${toConfirm.what}?`}
          confirmLabel={wording.verb}
          destructive
          onConfirm={() => submit(toConfirm.id)}
          onClose={() => setToConfirm(undefined)}
        >
          {wording.effect}
        </ConfirmDialog>
      )}
    </Panel>
  );
}
