"""A small field with two subjects, in which a topic is more than its node."""

from tests.link.papers import FILLER, paper

GRASP = "A robot arm learns dexterous grasping and manipulation of objects with a gripper."
POLICY = "An agent maximises reward by exploration, with a policy and a value function."
SPEECH = "Spoken audio from many speakers is transcribed with an acoustic model."
RL = "Mu reinforcement learning|RL"

PAPERS = [
    paper("named", RL, "Du Atari", "Mn Zephyr", about=POLICY, year=2019, venue="ICML", key="one"),
    paper("under", "Mu Q-learning", "Du Atari", "Mn Quokka", about=POLICY, year=2021, venue="ICLR"),
    paper("words", "Du MuJoCo", about=f"{POLICY} Actor critic in Markov decision processes."),
    paper("titled", "Du Atari", title="Reinforcement learning & 1 < 100% {fun}", year=2020),
    paper("aside", "Mm reinforcement learning", "Tu speech recognition", about=SPEECH, year=2019),
    paper("asr", "Tu speech recognition", "Du LibriSpeech", "Mn Parrot", about=SPEECH, year=2022),
    paper("voice", "Tu speech recognition", "Du TIMIT", about=f"{SPEECH} It is noisy."),
    paper("grasp", "Tu robotic manipulation", about=GRASP, year=2022),
    paper("hand", "Tu robotic manipulation", about=f"{GRASP} It has five fingers.", year=None),
    *FILLER[:12],
]
ON_RL = {"named", "under", "words", "titled"}
