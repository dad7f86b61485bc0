import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router';
import { api } from '#client/api.ts';

interface Feedback {
  message: string;
  status: 'success' | 'warning';
  /** It came without a change of screen, so the top of the page may be out of sight. */
  isInPlace?: boolean;
}

const NO_PERMISSION: Feedback = {
  message: 'You do not have permission to open that page.',
  status: 'warning',
};

const nothing: { handedOver?: Feedback; shown?: Feedback } = {};

/** Feedback is kept in the store. In browser history, a reload or the next person's Back button would show it again. */
export const feedbackSlice = createSlice({
  name: 'feedback',
  initialState: nothing,
  reducers: {
    handedOver: (state, { payload }: PayloadAction<Feedback>) => ({ ...state, handedOver: payload }),
    // Someone who has just left a group is turned away from its page, and should still read that they left.
    turnedAway: (state) => ({ handedOver: NO_PERMISSION, ...state }),
    arrived: (state) => ({ shown: state.handedOver }),
    shown: (_, { payload }: PayloadAction<Feedback>) => ({ shown: payload }),
    dismissed: () => nothing,
  },
  extraReducers: (builder) => builder.addMatcher(api.util.resetApiState.match, () => nothing),
  selectors: { shown: (state) => state.shown },
});

/** Goes to a screen, and shows a message there. */
export function useGoWithFeedback({ replace = false } = {}): (
  to: string,
  message: string,
  status?: Feedback['status'],
) => void {
  const dispatch = useDispatch();
  const navigate = useNavigate();
  return (to, message, status = 'success') => {
    dispatch(feedbackSlice.actions.handedOver({ message, status }));
    void navigate(to, { replace: replace || to === window.location.pathname });
  };
}

/** Shows a message on the present screen. */
export function useFeedback(): (message: string) => void {
  const dispatch = useDispatch();
  return (message) =>
    void dispatch(feedbackSlice.actions.shown({ message, status: 'success', isInPlace: true }));
}
