#include <jni.h>
#include <pthread.h>
#include <string.h>

static JavaVM *vm;
static JNIEnv *first_env;
static jobject kept;

JNIEXPORT void JNICALL Java_Main_keep(JNIEnv *env, jclass cls, jobject argument) {
    kept = argument;
    first_env = env;
    (*env)->GetJavaVM(env, &vm);
}

static void *use_reference(void *reference) {
    JNIEnv *env;
    (*vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    return (*env)->GetObjectClass(env, reference);
}

static void *use_env(void *unused) {
    return (*first_env)->FindClass(first_env, "java/lang/String");
}

static void on_another_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    pthread_create(&thread, NULL, body, argument);
    pthread_join(thread, NULL);
}

JNIEXPORT jobject JNICALL Java_Main_misuse(JNIEnv *env, jobject self, jstring name, jintArray values) {
    char chosen[64];
    (*env)->GetStringUTFRegion(env, name, 0, (*env)->GetStringLength(env, name), chosen);
    jclass cls = (*env)->GetObjectClass(env, self);
    jfieldID number = (*env)->GetFieldID(env, cls, "number", "I");
    jmethodID take = (*env)->GetStaticMethodID(env, cls, "take", "(Ljava/lang/String;)V");
#define CASE(label) if (strcmp(chosen, label) == 0)
    CASE("stale") (*env)->GetObjectClass(env, kept);
    CASE("popped") {
        (*env)->PushLocalFrame(env, 1);
        jobject inner = (*env)->NewLocalRef(env, name);
        (*env)->PopLocalFrame(env, NULL);
        (*env)->GetStringLength(env, inner);
    }
    CASE("deleted-local") {
        (*env)->DeleteLocalRef(env, cls);
        (*env)->GetSuperclass(env, cls);
    }
    CASE("deleted-global") {
        jobject global = (*env)->NewGlobalRef(env, self);
        (*env)->DeleteGlobalRef(env, global);
        (*env)->DeleteGlobalRef(env, global);
    }
    CASE("local-as-global") (*env)->DeleteGlobalRef(env, self);
    CASE("other-reference") on_another_thread(use_reference, self);
    CASE("other-env") on_another_thread(use_env, NULL);
    CASE("pending") {
        (*env)->FindClass(env, "Absent");
        (*env)->NewStringUTF(env, "too early");
    }
    CASE("critical") {
        (*env)->GetPrimitiveArrayCritical(env, values, NULL);
        (*env)->NewIntArray(env, 1);
    }
    CASE("left-critical") (*env)->GetPrimitiveArrayCritical(env, values, NULL);
    CASE("field-kind") (*env)->GetLongField(env, self, number);
    CASE("field-owner") (*env)->GetIntField(env, name, number);
    CASE("field-value") (*env)->SetObjectField(env, self, (*env)->GetFieldID(env, cls, "text", "Ljava/lang/String;"), self);
    CASE("final") (*env)->SetIntField(env, self, (*env)->GetFieldID(env, cls, "constant", "I"), 2);
    CASE("argument") (*env)->CallStaticVoidMethod(env, cls, take, values);
    CASE("result-kind") (*env)->CallStaticIntMethod(env, cls, take, name);
    CASE("static") (*env)->CallVoidMethod(env, self, take, name);
    CASE("array") (*env)->GetLongArrayElements(env, values, NULL);
    CASE("returned") return values;
    CASE("past-array") {
        jint *elements = (*env)->GetIntArrayElements(env, values, NULL);
        elements[4] = 1;
        (*env)->ReleaseIntArrayElements(env, values, elements, 0);
    }
    CASE("past-string") {
        char *text = (char *)(*env)->GetStringUTFChars(env, name, NULL);
        strcat(text, "!");
        (*env)->ReleaseStringUTFChars(env, name, text);
    }
    CASE("encoding") (*env)->NewStringUTF(env, "\xff");
    CASE("leaks") {
        (*env)->GetStringUTFChars(env, name, NULL);
        (*env)->NewGlobalRef(env, self);
        (*env)->NewGlobalRef(env, self);
    }
    return name;
}
