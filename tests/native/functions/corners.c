#include <jni.h>
#include <stdio.h>

JNIEXPORT jobject JNICALL Java_Corners_sameMethod(JNIEnv *env, jclass cls, jobject method) {
    return (*env)->ToReflectedMethod(env, cls, (*env)->FromReflectedMethod(env, method), JNI_FALSE);
}

JNIEXPORT jobject JNICALL Java_Corners_sameField(JNIEnv *env, jclass cls, jobject field) {
    return (*env)->ToReflectedField(env, cls, (*env)->FromReflectedField(env, field), JNI_TRUE);
}

JNIEXPORT jclass JNICALL Java_Corners_define(JNIEnv *env, jclass cls, jobject loader, jbyteArray bytes) {
    jbyte *elements = (*env)->GetByteArrayElements(env, bytes, NULL);
    jclass defined = (*env)->DefineClass(env, "Corners$Defined", loader, elements, (*env)->GetArrayLength(env, bytes));
    (*env)->ReleaseByteArrayElements(env, bytes, elements, JNI_ABORT);
    return defined;
}

JNIEXPORT jint JNICALL Java_Corners_call(JNIEnv *env, jclass cls, jobject body) {
    jclass type = (*env)->FindClass(env, "java/util/function/IntSupplier");
    jmethodID get = type == NULL ? NULL : (*env)->GetMethodID(env, type, "getAsInt", "()I");
    return get == NULL ? 0 : (*env)->CallIntMethod(env, body, get);
}

JNIEXPORT jstring JNICALL Java_Corners_describe(JNIEnv *env, jclass cls, jobject thread, jclass type, jstring text) {
    JavaVM *vm;
    void *own;
    (*env)->GetJavaVM(env, &vm);
    (*vm)->GetEnv(vm, &own, JNI_VERSION_21);
    jboolean is_in_base = (*env)->IsSameObject(
        env, (*env)->GetModule(env, type), (*env)->GetModule(env, (*env)->GetObjectClass(env, text)));
    char line[100];
    sprintf(line, "virtual %d, own %d, in java.base %d, %ld bytes, detaching %d, ", (*env)->IsVirtualThread(env, thread),
            own == env, is_in_base, (long)(*env)->GetStringUTFLengthAsLong(env, text), (*vm)->DetachCurrentThread(vm));
    return (*env)->NewStringUTF(env, line);
}

static jint registered(JNIEnv *env, jclass cls) {
    return 21;
}

JNIEXPORT void JNICALL Java_Corners_rebind(JNIEnv *env, jclass cls, jboolean is_bound) {
    if (is_bound) {
        (*env)->RegisterNatives(env, cls, &(JNINativeMethod){"registered", "()I", registered}, 1);
    } else {
        (*env)->UnregisterNatives(env, cls);
    }
}
