#!/bin/sh
# An engine for the tests. It speaks $MOCK_DIALECT, and searches by running the file `search` of
# boardline's data folder. There it also notes each of its processes, and each line that it hears.
cd "$BOARDLINE_HOME" || exit 1
echo $$ >>started
while read -r line; do
    echo "$line" >>heard
    case "${MOCK_DIALECT:-uci} $line" in
    "uci uci")
        echo "id name Mock 1"
        echo "option name Threads type spin default 1 min 1 max 2"
        echo "option name Hash type spin default 16 min 1 max 1024"
        echo "option name MultiPV type spin default 1 min 1 max 128"
        echo "option name UCI_ShowWDL type check default false"
        echo uciok
        ;;
    "ucci uci") exit ;;
    "ucci ucci" | "quiet-ucci ucci") echo ucciok ;;
    *" isready") echo readyok ;;
    "yixin ABOUT") echo 'name="Mock", version="2"' ;;
    "yixin YXSHOWINFO") echo "MESSAGE INFO MAX_THREAD_NUM 4" ;;
    "plain YX"*) echo "UNKNOWN command" ;;
    "fragile YX"*) exit ;;
    *" START 15" | *" START 20") echo OK ;;
    *" START "*) echo "ERROR size" ;;
    "yixin INFO rule 1") echo "ERROR rule" ;;
    "yixin DONE") ;;
    *" go "* | *" BEGIN" | *" DONE" | *" YXNBEST "*) . ./search ;;
    esac
done
# It does not leave when its input ends.
exec sleep 600
