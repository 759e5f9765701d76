"""usage: draw_pictures.py RAYCAST_LIBRARY SEED COUNT OUT.pickle"""
import pickle
import sys

import cv2

import prints
import scenes

PICTURES_PER_PRINT = 3


def main() -> None:
    cv2.setNumThreads(0)
    studio = scenes.Studio(sys.argv[1], int(sys.argv[2]))
    pictures = []
    for _ in range(int(sys.argv[3]) // PICTURES_PER_PRINT):
        print_ = prints.invent(studio.rng)
        pictures += [studio.picture(print_) for _ in range(PICTURES_PER_PRINT)]
    with open(sys.argv[4], "wb") as out:
        pickle.dump(pictures, out)


if __name__ == "__main__":
    main()
