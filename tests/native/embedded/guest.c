/* Says which signals have handlers after a shutdown hook is added, and calls a class that was not built in. */
#include <jni.h>
#include <signal.h>
#include <stdio.h>

int main(void) {
    JavaVM *vm;
    JNIEnv *env;
    JavaVMOption options[] = {{"-Djava.class.path=absent:later"}, {"-XX:+Unknown"}};
    JavaVMInitArgs args = {JNI_VERSION_21, 2, options, JNI_FALSE};
    printf("%d ", JNI_CreateJavaVM(&vm, (void **)&env, &args));
    args.ignoreUnrecognized = JNI_TRUE;
    printf("%d ", JNI_CreateJavaVM(&vm, (void **)&env, &args));
    jclass later = (*env)->FindClass(env, "Later");
    printf("%d", (*env)->CallStaticIntMethod(env, later, (*env)->GetStaticMethodID(env, later, "run", "()I")));
    for (int signal = 1; signal < 32; signal++) {
        struct sigaction action;
        sigaction(signal, NULL, &action);
        if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN) printf(" signal %d", signal);
    }
    return 0;
}
