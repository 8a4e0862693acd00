// Build with: javac --release 17 Stoppable.java

import java.io.File;
import java.util.Arrays;

/**
 * Runs the main class that the first argument names, until a file "stop-PID" appears in the working directory.
 *
 * Windows has no signal that runs a detached JVM's shutdown hooks, and Neo4j needs them to close its store.
 */
public final class Stoppable extends Thread {
    public static void main(String[] arguments) throws Exception {
        Thread watcher = new Stoppable();
        watcher.setDaemon(true);
        watcher.start();
        Object rest = Arrays.copyOfRange(arguments, 1, arguments.length);
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, rest);
    }

    @Override
    public void run() {
        File request = new File("stop-".concat(Long.toString(ProcessHandle.current().pid())));
        try {
            while (!request.delete()) {
                sleep(100);
            }
            System.exit(0);
        } catch (InterruptedException stopped) {
            // The JVM is on its way down already.
        }
    }
}
