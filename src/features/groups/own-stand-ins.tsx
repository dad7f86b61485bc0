import type { ReactElement } from 'react';
import { standInsApi } from '#client/stand-ins.ts';
import type { StandIn } from '#model/groups/stand-ins.ts';
import { REQUEST_KINDS } from '#model/requests/request-kinds.ts';
import { RevocationPanel } from '#shared/credentials/revocation-panel.tsx';
import { STAND_IN_TERMS } from '#shared/groups/stand-in-columns.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { ButtonLink } from '#ui/links.tsx';

const COLUMNS: Column<StandIn>[] = [
  { heading: 'Group', cell: ({ user_group }) => user_group },
  ...STAND_IN_TERMS,
];

/** Nothing, for someone whom no admin has named. */
export function OwnStandIns(): ReactElement {
  const query = standInsApi.useListOwnStandInsQuery();
  const { call } = useCalls();
  const rows = query.data?.rows ?? [];
  if (rows.length === 0) {
    return (
      <Loaded isNote query={query} describe={() => 'Could not check whether you stand in for an admin.'}>
        {() => null}
      </Loaded>
    );
  }
  const queue = rows.some(({ has_begun }) => has_begun) && (
    <ButtonLink to={REQUEST_KINDS.membership.queuePath} size="sm" variant="outline">
      See the Requests
    </ButtonLink>
  );
  return (
    <RevocationPanel
      title="Where you stand in"
      description="Between these dates you decide the group's membership requests for one of its admins."
      actions={queue}
      query={{ ...query, data: { rows, may_revoke: true } }}
      columns={COLUMNS}
      wording={{
        verb: 'End',
        one: ({ user_group }) => `your stand-in for ${user_group}`,
        none: '',
        effect: "You can no longer see or decide the group's requests. The admin who named you gets a mail.",
      }}
      revoke={(id) => call(standInsApi.endpoints.endStandIn, { id })}
    />
  );
}
