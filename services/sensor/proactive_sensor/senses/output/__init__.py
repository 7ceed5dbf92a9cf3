"""What a failed command printed, read a moment later from the terminal that it ran in.

Nothing is kept where there is a doubt which lines are the command's own:

- It was hidden, excluded or interrupted, or ran during any part of a pause.
- Several lines were entered at once, or it was a session such as `ssh host`.
- The screen was cleared or covered just after, the prompt took over three seconds to appear, or a
  line of the output looks like the prompt.
- A job in the background could write to the same terminal. Outside Linux, such a job is noticed
  only if the shell says that it has ended.

What is typed ahead is taken out, unless output broke it up. The tests run four shells in tmux, and
bash in kitty and Xfce Terminal. The WezTerm reader follows its source, and has not been run on it.
"""
