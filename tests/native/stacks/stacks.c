#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

enum { STACK_SIZE = 32 << 10 };

static struct processor {
    ucontext_t context;
    int has_ended;
} *processors, *current;
static ucontext_t scheduler;
static JNIEnv *env;

static void start(void) {
    struct processor *self = current;
    jint id = self - processors;
    char text[32];
    sprintf(text, "processor %d", id);
    (*env)->PushLocalFrame(env, 2);
    jclass cls = (*env)->FindClass(env, "Main");
    jmethodID run = (*env)->GetStaticMethodID(env, cls, "run", "(ILjava/lang/String;)V");
    jstring name = (*env)->NewStringUTF(env, text);
    (*env)->CallStaticVoidMethod(env, cls, run, id, name);
    if (!(*env)->ExceptionCheck(env)) {
        (*env)->CallStaticVoidMethod(env, cls, run, id, name);
    }
    (*env)->PopLocalFrame(env, NULL);
    self->has_ended = 1;
}

JNIEXPORT void JNICALL Java_Main_create(JNIEnv *given, jclass cls, jint count) {
    env = given;
    processors = calloc(count, sizeof *processors);
    for (jint id = 0; id < count; id++) {
        ucontext_t *context = &processors[id].context;
        getcontext(context);
        context->uc_stack = (stack_t){.ss_sp = malloc(STACK_SIZE), .ss_size = STACK_SIZE};
        context->uc_link = &scheduler;
        makecontext(context, start, 0);
    }
}

JNIEXPORT jboolean JNICALL Java_Main_resume(JNIEnv *given, jclass cls, jint id) {
    current = &processors[id];
    swapcontext(&scheduler, &current->context);
    if (processors[id].has_ended) {
        free(processors[id].context.uc_stack.ss_sp);
    }
    return processors[id].has_ended;
}

JNIEXPORT void JNICALL Java_Main_yieldProcessor(JNIEnv *given, jclass cls) {
    swapcontext(&current->context, &scheduler);
}
