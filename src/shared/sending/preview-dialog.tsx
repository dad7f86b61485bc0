import { Box, Stack } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { toFailure } from '#model/failure.ts';
import { commentSchema } from '#model/groups/archiving.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { Loaded, type Query } from '#shared/reading/loaded.tsx';
import { Dialog } from '#ui/dialog.tsx';
import { DialogForm } from '#ui/forms/form-dialog.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { useSubmit } from './submission.ts';

interface PreviewDialogProps<Preview> {
  title: string;
  query: Query<Preview>;
  /** What the step does, a sentence for each effect. */
  effects: (preview: Preview) => (string | false)[];
  /** Whom it concerns. */
  children: (preview: Preview) => ReactNode;
  confirmLabel: string;
  destructive?: boolean;
  takesComment?: boolean;
  onConfirm: (comment: string) => Promise<void>;
  onClose: () => void;
}

/** Says what a step will do. It cannot be confirmed until a new preview has arrived. */
export function PreviewDialog<Preview>(props: PreviewDialogProps<Preview>): ReactElement {
  const { title, query, effects, children, confirmLabel, destructive, takesComment, onConfirm, onClose } =
    props;
  const { submit, ...submission } = useSubmit(({ comment }: { comment: string }) => onConfirm(comment));
  // A conflict means that someone else has taken the step, so the last preview is no longer true.
  const data = query.error && toFailure(query.error).code === 409 ? undefined : query.data;
  return (
    <Dialog title={title} onClose={onClose} buttons={query.error ? undefined : false} role="alertdialog">
      <Loaded query={{ ...query, data }} fresh>
        {(preview) => (
          <DialogForm
            submitLabel={confirmLabel}
            destructive={destructive}
            schema={commentSchema}
            onSubmit={submit}
            {...submission}
            onClose={onClose}
          >
            <Stack gap="3">
              <Box as="ul" listStyleType="disc" ps="5" spaceY="1">
                {effects(preview).map((effect) => effect && <li key={effect}>{effect}</li>)}
              </Box>
              {children(preview)}
            </Stack>
            {takesComment && (
              <TextAreaField
                name="comment"
                label="Comment for the audit log"
                limit={GENERAL_TEXT_LIMIT}
                optional
              />
            )}
          </DialogForm>
        )}
      </Loaded>
    </Dialog>
  );
}
