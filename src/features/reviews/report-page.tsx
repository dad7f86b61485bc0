import { Box, Button, type SystemStyleObject, Text } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { Download, Printer } from 'lucide-react';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router';
import * as v from 'valibot';
import { reviewsApi } from '#client/reviews.ts';
import { figure } from '#model/counted.ts';
import { OUTCOME_LABELS, OUTCOMES } from '#model/reviews/items.ts';
import { reportPath, type Review, reviewPath } from '#model/reviews/reviews.ts';
import { saveCsv } from '#shared/export/save-csv.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { usePaging } from '#shared/reading/paged-list.tsx';
import { useFilters } from '#shared/reading/use-filters.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Pager } from '#ui/data/pager.tsx';
import { TextLink } from '#ui/links.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { EvidenceTable } from './evidence-table.tsx';
import { REVIEW_PAGE, REVIEWS, scopeText, SILENCE_WORDS } from './review-wording.ts';
import { useReview } from './use-review.ts';

const ROWS_AT_ONCE = 500;
const filterSchema = v.object({ outcome: v.optional(v.picklist(OUTCOMES)) });

/** Black on white in either theme, and small enough for the table to keep its columns. */
const ON_PAPER: SystemStyleObject = {
  zoom: 0.75,
  '& *': { color: 'black !important', bg: 'transparent !important' },
  '& button, & a:has(svg)': { display: 'none' },
  '& tr': { breakInside: 'avoid' },
};

const WHITE_SHEET = { '@media print': { 'html.dark': { background: 'white', colorScheme: 'light' } } };

function Seal({ id }: { id: number }): ReactElement {
  return (
    <Loaded query={reviewsApi.useVerifyReviewQuery({ id })} fresh>
      {({ fault, record }) => (
        <Notice status={fault ? 'error' : 'success'}>
          {fault ?? `This report is as it was when audit record ${record?.id} sealed it.`}
          {record && (
            <Text textStyle="xs" fontFamily="mono" mt="1" wordBreak="break-all">
              Digest {record.digest}
              <br />
              Record {record.id}:{record.hash}
            </Text>
          )}
        </Notice>
      )}
    </Loaded>
  );
}

function Summary({ review }: { review: Review }): ReactElement {
  const { id, started, started_by, closed, closed_by, totals } = review;
  return (
    <>
      <Panel title="The review">
        <Details>
          <Detail label="Covers">{scopeText(review)}</Detail>
          <Detail label="Due">{review.due_on}</Detail>
          <Detail label="On silence">{SILENCE_WORDS[review.on_silence]}</Detail>
          <Detail label="Started">{`${formatDateTime(started, true)}\nby ${started_by ?? 'its schedule'}`}</Detail>
          <Detail label="Closed">
            {closed && `${formatDateTime(closed, true)}\nby ${closed_by ?? 'its due date'}`}
          </Detail>
        </Details>
      </Panel>
      <Panel title="Outcomes">
        <Details>
          <Detail label="All items">
            <TextLink to={reportPath(id)} aria-label={`All ${totals?.items} items`} textStyle="xl" standalone>
              {figure(totals?.items ?? 0)}
            </TextLink>
          </Detail>
          {OUTCOMES.filter((outcome) => totals?.outcomes[outcome]).map((outcome) => (
            <Detail key={outcome} label={OUTCOME_LABELS[outcome]}>
              <TextLink
                to={`${reportPath(id)}?outcome=${outcome}`}
                aria-label={`${OUTCOME_LABELS[outcome]}: ${totals?.outcomes[outcome]}`}
                textStyle="xl"
                standalone
              >
                {figure(totals?.outcomes[outcome] ?? 0)}
              </TextLink>
            </Detail>
          ))}
        </Details>
      </Panel>
    </>
  );
}

function Rows({ id }: { id: number }): ReactElement {
  const paging = usePaging();
  const [{ outcome }] = useFilters(filterSchema);
  const start = paging.query.start_index;
  const query = reviewsApi.useListReviewItemsQuery({
    id,
    outcome,
    start_index: start,
    max_results: ROWS_AT_ONCE,
  });
  return (
    <Loaded query={query}>
      {({ rows, has_more_results: hasMore }) => (
        <>
          {outcome && <Text>Only the items with the outcome “{OUTCOME_LABELS[outcome]}” are listed.</Text>}
          {(hasMore || start > 0) && (
            <>
              <Text>This page has only a part of the items. The CSV has them all.</Text>
              <Pager
                start={start}
                shown={rows.length}
                pageSize={ROWS_AT_ONCE}
                hasMore={hasMore}
                onMove={paging.moveTo}
              />
            </>
          )}
          {rows.length > 0 && <EvidenceTable rows={rows} />}
        </>
      )}
    </Loaded>
  );
}

function Report({ review }: { review: Review }): ReactElement {
  const { id } = review;
  const { call } = useCalls();
  const download = useSubmit<void>(() =>
    saveCsv<number>(`access-review-${id}`, (after) => call(reviewsApi.endpoints.exportReview, { id, after })),
  );
  const actions = (
    <>
      <Button size="sm" variant="outline" onClick={() => window.print()}>
        <Printer /> Print
      </Button>
      <Button
        size="sm"
        variant="outline"
        loading={download.busy}
        loadingText="Download CSV"
        onClick={() => download.submit()}
      >
        <Download /> Download CSV
      </Button>
    </>
  );
  return (
    <Box _print={ON_PAPER}>
      <Global styles={WHITE_SHEET} />
      <Page
        title={`Report: ${review.name}`}
        description={`The evidence of access review ${id}.`}
        actions={actions}
        back={REVIEWS}
      >
        <FailureNotice failure={download.failure} />
        <Seal id={id} />
        <Summary review={review} />
        <Rows id={id} />
      </Page>
    </Box>
  );
}

export function ReportPage(): ReactElement {
  return (
    <Loaded query={useReview()} page={REVIEW_PAGE} fresh>
      {(review) =>
        review.state === 'closed' ? (
          <Report review={review} />
        ) : (
          <Navigate to={reviewPath(review.id)} replace />
        )
      }
    </Loaded>
  );
}
