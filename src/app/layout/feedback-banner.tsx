import { Box, CloseButton } from '@chakra-ui/react';
import { type ReactElement, useEffect } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { feedbackSlice } from '#shared/feedback.ts';
import { Notice } from '#ui/notice.tsx';
import { TOP_BAR_HEIGHT } from './top-bar.tsx';

const { arrived, dismissed } = feedbackSlice.actions;

const KEPT_IN_SIGHT = { position: 'sticky', top: TOP_BAR_HEIGHT, zIndex: 'docked' } as const;

export function FeedbackBanner({ visit }: { visit: number }): ReactElement {
  const dispatch = useDispatch();
  const shown = useSelector(feedbackSlice.selectors.shown);
  useEffect(() => void dispatch(arrived()), [visit, dispatch]);

  // A browser would otherwise leave a control that takes the focus under the top bar, or under this.
  const clearance = { '& ~ * *': { scrollMarginTop: shown?.isInPlace ? '48' : '20' } };

  // Rendered even when empty: a screen reader announces changes only in a region that already exists.
  return (
    <Box aria-live="polite" css={clearance} {...(shown?.isInPlace && KEPT_IN_SIGHT)}>
      {shown && (
        <Notice
          status={shown.status}
          mb="6"
          end={
            <CloseButton
              aria-label="Dismiss"
              size="2xs"
              colorPalette="gray"
              onClick={() => dispatch(dismissed())}
            />
          }
        >
          {shown.message}
        </Notice>
      )}
    </Box>
  );
}
