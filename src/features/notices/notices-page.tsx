import { Badge, Box, Flex, Stack, StackSeparator, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { noticesApi } from '#client/notices.ts';
import {
  type Delivery,
  OPTIONAL_NOTICE_KINDS,
  OPTIONAL_NOTICES,
  type OptionalNotice,
} from '#model/accounts/notices.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { type Choice, RadioChoices } from '#ui/forms/radio-choices.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';

const CHOICES: Choice<Delivery>[] = [
  { value: 'at-once', label: 'At once' },
  { value: 'digest', label: 'Daily digest' },
  { value: 'none', label: 'None' },
];

function Row({
  label,
  covers,
  children,
}: {
  label: string;
  covers: string;
  children: ReactNode;
}): ReactElement {
  return (
    <Flex columnGap="8" rowGap="3" align="center" wrap="wrap">
      <Box flex="1 1 20rem">
        <Text fontWeight="medium">{label}</Text>
        <Text textStyle="sm" color="fg.muted">
          {covers}
        </Text>
      </Box>
      {children}
    </Flex>
  );
}

function NoticeChoice({ notice, delivery }: { notice: OptionalNotice; delivery: Delivery }): ReactElement {
  const [choose, mutation] = noticesApi.useChooseNoticeMutation();
  const { failure } = useSubmission(mutation);
  const { label, covers } = OPTIONAL_NOTICES[notice];
  return (
    <Stack gap="3">
      <Row label={label} covers={covers}>
        <RadioChoices
          inline
          label={label}
          choices={CHOICES}
          value={delivery}
          onChange={(chosen) => void choose({ notice, delivery: chosen })}
        />
      </Row>
      <FailureNotice failure={failure} />
    </Stack>
  );
}

export function NoticesPage(): ReactElement {
  const query = noticesApi.useGetNoticeChoicesQuery();
  return (
    <Page
      title="Mail Settings"
      description="Choose how each kind of notice reaches you. Each choice is saved as you make it."
      back={{ to: '/profile', label: 'My Profile' }}
    >
      <Loaded query={query}>
        {({ choices, digest_hour }) => (
          <Panel
            title="Notices"
            description={`The digest is one mail, sent soon after ${String(digest_hour).padStart(2, '0')}:00 UTC on the days when there is something in it.`}
          >
            <Stack gap="4" separator={<StackSeparator />}>
              {OPTIONAL_NOTICE_KINDS.map((notice) => (
                <NoticeChoice key={notice} notice={notice} delivery={choices[notice]} />
              ))}
              <Row
                label="Security"
                covers="Codes, credentials and roles, and whatever would lock or end your account."
              >
                <Badge colorPalette="gray" size="md" rounded="full">
                  Always at once
                </Badge>
              </Row>
            </Stack>
          </Panel>
        )}
      </Loaded>
    </Page>
  );
}
