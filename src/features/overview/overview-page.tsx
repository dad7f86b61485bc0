import { Grid, Heading, Stack } from '@chakra-ui/react';
import { lazy, type ReactElement, type ReactNode, Suspense } from 'react';
import { SetUpChecklist } from '#shared/site/set-up-checklist.tsx';
import { Loading } from '#ui/loading.tsx';
import { Page } from '#ui/page.tsx';
import { NeedsAttention } from './needs-attention.tsx';
import { WaitingForMe } from './waiting-for-me.tsx';
import { WaitingMessages } from './waiting-messages.tsx';
import { WaitingReviews } from './waiting-reviews.tsx';

// The chart library is large, and the queues should not wait for it.
const Charts = lazy(async () => ({ default: (await import('./charts.tsx')).Charts }));

function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack as="section" aria-label={title} gap="3">
      <Heading as="h2" size="lg">
        {title}
      </Heading>
      {children}
    </Stack>
  );
}

export function OverviewPage(): ReactElement {
  return (
    <Page title="Overview">
      <SetUpChecklist />
      <Part title="Needs Attention">
        <NeedsAttention />
      </Part>
      <Part title="Waiting for Me">
        <WaitingReviews />
        <WaitingMessages />
        <WaitingForMe />
      </Part>
      <Suspense fallback={<Loading />}>
        <Grid
          templateColumns="repeat(auto-fit, minmax(min(26rem, 100%), 1fr))"
          gap="4"
          alignItems="start"
          css={{ '& > :last-of-type': { gridColumn: '1 / -1' } }}
        >
          <Charts />
        </Grid>
      </Suspense>
    </Page>
  );
}
