import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { reviewsApi } from '#client/reviews.ts';
import { counted } from '#model/counted.ts';
import type { Review } from '#model/reviews/reviews.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { CheckboxField } from '#ui/forms/checkbox.tsx';
import { FormDialog } from '#ui/forms/form-dialog.tsx';

const schema = v.object({ skip_silence: v.optional(v.boolean(), false) });

const REMOVAL =
  'That access will be removed, even if it is your own. Last admins stay, and so does access that has changed or that no one could review.';

export function CloseDialog({ review, onClose }: { review: Review; onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const { submit, ...submission } = useSubmit(async ({ skip_silence }: v.InferOutput<typeof schema>) => {
    await call(reviewsApi.endpoints.closeReview, { id: review.id, skip_silence });
    onClose();
  });
  const undecided = review.totals ? review.totals.items - review.totals.decided : 0;
  const removes = undecided > 0 && review.on_silence === 'remove';
  return (
    <FormDialog
      role="alertdialog"
      title="Close this review now?"
      submitLabel="Close Review"
      destructive={removes}
      schema={schema}
      onSubmit={submit}
      {...submission}
      onClose={onClose}
    >
      <Text>
        {undecided > 0
          ? `There is no decision on ${counted(undecided, 'item')}. ${removes ? REMOVAL : 'That access stays.'}`
          : 'Every item has been decided.'}{' '}
        A closed review cannot be changed.
      </Text>
      {removes && <CheckboxField name="skip_silence" label="Leave undecided access as it is" />}
    </FormDialog>
  );
}
