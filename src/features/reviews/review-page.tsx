import { Button, Flex, Text } from '@chakra-ui/react';
import { CircleCheck, FileText } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { reviewsApi } from '#client/reviews.ts';
import { figure } from '#model/counted.ts';
import { ITEM_VIEWS, type ItemView } from '#model/reviews/items.ts';
import { countText, reportPath, type Review } from '#model/reviews/reviews.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { PagedList, SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { useFilters } from '#shared/reading/use-filters.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { RadioChoices } from '#ui/forms/radio-choices.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { CloseDialog } from './close-dialog.tsx';
import { EvidenceTable } from './evidence-table.tsx';
import { ItemTable } from './item-table.tsx';
import { Refusals } from './refusals.tsx';
import { REVIEW_PAGE, REVIEWS } from './review-wording.ts';
import { type Decisions, useDecisions } from './use-decisions.ts';
import { useReview } from './use-review.ts';

const filterSchema = v.object({ show: v.optional(v.picklist(ITEM_VIEWS)) });
const VIEWS = [
  { value: 'mine', label: 'Yours to review' },
  { value: 'waiting', label: 'Still waiting for you' },
  { value: 'all', label: 'Everything' },
] as const;

function Items({ review, decisions }: { review: Review; decisions: Decisions }): ReactElement {
  const paging = usePaging();
  const [filter, setFilter] = useFilters(filterSchema);
  // Chosen once, so that the rows stay where they are when the last one is decided.
  const [firstView] = useState<ItemView>(review.waiting > 0 ? 'mine' : 'all');
  const isOpen = review.state === 'open';
  const show = isOpen ? (filter.show ?? firstView) : 'all';
  const query = reviewsApi.useListReviewItemsQuery({ id: review.id, show, ...paging.query });
  const none = (
    <Empty
      icon={CircleCheck}
      title={show === 'all' ? 'This review has no items' : 'There is nothing here for you'}
    />
  );
  return (
    <>
      <SearchForm paging={paging} label="Person or group" />
      {isOpen && (
        <RadioChoices
          inline
          label="Show"
          choices={VIEWS}
          value={show}
          onChange={(view) => setFilter({ show: view })}
        />
      )}
      <PagedList query={query} paging={paging} empty={paging.query.term ? <NoResults /> : none}>
        {(rows) => (isOpen ? <ItemTable decisions={decisions} rows={rows} /> : <EvidenceTable rows={rows} />)}
      </PagedList>
    </>
  );
}

function Standing({ review: { waiting, totals } }: { review: Review }): ReactElement {
  return (
    <Notice status={waiting > 0 ? 'info' : 'success'} aria-live="polite">
      <Flex columnGap="4" justify="space-between" wrap="wrap">
        <Text>
          {waiting > 0
            ? `${countText(waiting)} left for you to decide. Each decision is saved as you make it.`
            : 'Nothing is left for you to decide.'}
        </Text>
        {totals && (
          <Text>
            In all, {figure(totals.decided)} of {figure(totals.items)} decided.
          </Text>
        )}
      </Flex>
    </Notice>
  );
}

function ReviewScreen({ review }: { review: Review }): ReactElement {
  const { id, name, state, due_on, on_silence } = review;
  const { can } = useSession();
  const decisions = useDecisions(id);
  const [isClosing, setIsClosing] = useState(false);
  const actions = (
    <>
      {state === 'open' && can('MANAGE_REVIEWS') && (
        <Button size="sm" variant="outline" onClick={() => setIsClosing(true)}>
          Close Now
        </Button>
      )}
      {state === 'closed' && can('VIEW_REVIEWS') && (
        <ButtonLink to={reportPath(id)} size="sm">
          <FileText /> Report
        </ButtonLink>
      )}
    </>
  );
  const description =
    state === 'closed'
      ? `It was closed on ${review.closed?.slice(0, 10)}, and can no longer be changed.`
      : `Due by the end of ${due_on} (UTC). Access that no one has decided on then ${on_silence === 'keep' ? 'stays' : 'is removed'}.`;
  return (
    <Page
      title={name}
      badge={<StatusBadge status={state} />}
      description={description}
      actions={actions}
      back={REVIEWS}
    >
      {state === 'open' && <Standing review={review} />}
      {state === 'open' || state === 'closed' ? (
        <Items key={state} review={review} decisions={decisions} />
      ) : (
        <Notice status="info" aria-live="polite">
          The review is {state}. This page shows it as soon as that is done.
        </Notice>
      )}
      <Refusals {...decisions} />
      {isClosing && <CloseDialog review={review} onClose={() => setIsClosing(false)} />}
    </Page>
  );
}

export function ReviewPage(): ReactElement {
  return (
    <Loaded query={useReview()} page={REVIEW_PAGE} fresh>
      {(review) => <ReviewScreen review={review} />}
    </Loaded>
  );
}
