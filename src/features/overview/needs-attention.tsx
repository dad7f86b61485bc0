import { Flex, Grid, Icon, Text } from '@chakra-ui/react';
import { KeyRound, type LucideIcon, Moon, ServerCrash, ShieldAlert, UserRoundX } from 'lucide-react';
import type { ReactElement } from 'react';
import { overviewApi } from '#client/overview.ts';
import { syncApi } from '#client/sync.ts';
import { accountListPath } from '#model/accounts/account-list.ts';
import { figure } from '#model/counted.ts';
import { ACCOUNTS_TO_WATCH } from '#model/overview.ts';
import { isFailing } from '#model/services/sync.ts';
import { KEY_WARNING_DAYS } from '#model/sign-in/api-keys.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { TextLink } from '#ui/links.tsx';
import { Surface } from '#ui/surface.tsx';

interface TileProps {
  icon: LucideIcon;
  count: number;
  label: string;
  note: string;
  to: string;
}

function Tile({ icon, count, label, note, to }: TileProps): ReactElement {
  return (
    <Surface position="relative" p="4" _hover={{ borderColor: 'border.emphasized' }}>
      <TextLink
        to={to}
        standalone
        display="block"
        color="fg"
        textStyle="sm"
        // The whole tile is the link's target.
        _after={{ content: '""', position: 'absolute', inset: '0' }}
      >
        <Flex
          as="span"
          justify="space-between"
          align="center"
          mb="1"
          color={count > 0 ? 'orange.fg' : 'fg.muted'}
        >
          <Text as="span" textStyle="2xl" fontWeight="semibold">
            {figure(count)}
          </Text>
          <Icon as={icon} size="md" />
        </Flex>{' '}
        {label}
      </TextLink>
      <Text textStyle="xs" color="fg.muted" mt="0.5">
        {note}
      </Text>
    </Surface>
  );
}

function FailingServices(): ReactElement {
  return (
    <Loaded query={syncApi.useListIntegrationsQuery()}>
      {({ rows }) => (
        <Tile
          icon={ServerCrash}
          count={rows.filter(isFailing).length}
          label="Failing services"
          note="Those that a change has not reached."
          to="/sync-status?show=failing"
        />
      )}
    </Loaded>
  );
}

export function NeedsAttention(): ReactElement {
  const { can } = useSession();
  return (
    <Loaded query={overviewApi.useGetAttentionQuery()}>
      {(found) => (
        <Grid templateColumns="repeat(auto-fit, minmax(min(8.5rem, 100%), 1fr))" gap="3">
          <Tile
            icon={UserRoundX}
            count={found.groups_without_admin}
            label="Groups without an admin"
            note="Their requests fall to site admins."
            to="/overview/groups-without-admin"
          />
          <Tile
            icon={Moon}
            count={found.dormant_accounts}
            label="Dormant accounts"
            note={`No sign-in for ${found.dormant_days} days.`}
            to={accountListPath(ACCOUNTS_TO_WATCH.dormant_accounts)}
          />
          <Tile
            icon={ShieldAlert}
            count={found.staff_without_second_factor}
            label="Staff without a second factor"
            note="They have only a token."
            to={accountListPath(ACCOUNTS_TO_WATCH.staff_without_second_factor)}
          />
          <Tile
            icon={KeyRound}
            count={found.expiring_keys}
            label="Keys about to expire"
            note={`API keys, within ${KEY_WARNING_DAYS} days.`}
            to="/overview/expiring-keys"
          />
          {can('VIEW_SYNC_STATUS') && <FailingServices />}
        </Grid>
      )}
    </Loaded>
  );
}
