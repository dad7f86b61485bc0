import { Box, Button, Flex, Icon, Stack, Text, VisuallyHidden } from '@chakra-ui/react';
import { Circle, CircleCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { checklistApi } from '#client/checklist.ts';
import type { ChecklistStep } from '#model/checklist.ts';
import { toFailure } from '#model/failure.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { TextLink } from '#ui/links.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';

function Typed({ children }: { children: string }): ReactElement {
  return (
    <Box as="code" translate="no" fontFamily="mono" fontSize="0.9em" color="fg" overflowWrap="anywhere">
      {children}
    </Box>
  );
}

const TITLES: Record<ChecklistStep, string> = {
  mail: 'Connect a mail server',
  'second-admin': 'Name a second site admin',
  'first-service': 'Connect a first service',
  backups: 'Make a backup',
};

const ADVICE: Record<ChecklistStep, ReactNode> = {
  mail: (
    <>
      No one gets their codes or links yet, as mail is only written to files. Set{' '}
      <Typed>GATEHOUSE_SMTP_URL</Typed> and <Typed>GATEHOUSE_EMAIL_DOMAIN</Typed> on the server and restart
      it. Then <TextLink to="/sync-status">check that the mail server answers</TextLink>.
    </>
  ),
  'second-admin': (
    <>
      Someone else should be able to decide your requests and let you back in.{' '}
      <TextLink to="/manage-accounts">Find their account</TextLink>, and give them the role.
    </>
  ),
  'first-service': (
    <>
      <TextLink to="/manage-services">Choose or add a service</TextLink>, and set up its single sign-on. The
      manual has a ten-minute guide in <Typed>docs/first-service.md</Typed>.
    </>
  ),
  backups: (
    <>
      Run <Typed>gatehouse backup FILE</Typed> on the server, and then put it on a timer. The manual has more
      in <Typed>docs/backup.md</Typed>.
    </>
  ),
};

const POSTGRES_BACKUPS = (
  <>
    Run <Typed>pg_dump</Typed> on a timer, as the manual says in <Typed>docs/backup.md</Typed>. Gatehouse
    cannot see those backups, so dismiss this list when you have one.
  </>
);

function Item({
  title,
  isDone,
  advice,
}: {
  title: string;
  isDone: boolean;
  advice: ReactNode;
}): ReactElement {
  return (
    <Flex as="li" gap="3" textStyle="sm">
      <Icon as={isDone ? CircleCheck : Circle} size="md" color={isDone ? 'green.fg' : 'fg.muted'} />
      <Box minW="0" maxW="3xl">
        <Text fontWeight="medium" color={isDone ? 'fg.muted' : 'fg'}>
          <VisuallyHidden>{isDone ? 'Done: ' : 'To do: '}</VisuallyHidden>
          {title}
        </Text>
        {!isDone && <Text color="fg.muted">{advice}</Text>}
      </Box>
    </Flex>
  );
}

/** Shows nothing while it loads, or if it cannot: on most sites there is nothing to wait for. */
export function SetUpChecklist(): ReactElement | null {
  const { can } = useSession();
  const { data } = checklistApi.useGetChecklistQuery(undefined, { skip: !can('SET_UP_SITE') });
  const [dismiss, { isLoading, error }] = checklistApi.useDismissChecklistMutation();
  if (!data || data.steps.every(({ is_done }) => is_done)) return null;

  const advice = data.is_on_postgres ? { ...ADVICE, backups: POSTGRES_BACKUPS } : ADVICE;
  const done = data.steps.filter(({ is_done }) => is_done).length;
  return (
    <Panel
      title="Finish Setting Up"
      description={`${done} of ${data.steps.length} done. Only site admins see this list.`}
      actions={
        <Button variant="outline" size="sm" loading={isLoading} onClick={() => void dismiss()}>
          Dismiss for Good
        </Button>
      }
    >
      <Stack gap="4">
        {error && <FailureNotice failure={toFailure(error)} />}
        <Stack as="ul" gap="3">
          {data.steps.map(({ step, is_done }) => (
            <Item key={step} title={TITLES[step]} isDone={is_done} advice={advice[step]} />
          ))}
        </Stack>
      </Stack>
    </Panel>
  );
}
