/**
 * The Java half of the runtime. Native methods exist only in this package, are static, and are thin: they take and give
 * primitives, arrays and opaque objects, so that the analysis sees every field access and exception in Java.
 *
 * <p>Classes named {@code Target_Topic}, in the target's package, are <em>patches</em>: the class linker merges each
 * into {@code Target}, and reads the patch's name as the target's wherever library code uses it. In a patch:
 *
 * <ul>
 *   <li>a method with a body replaces the target's method of the same name and descriptor;
 *   <li>a {@code native} method or a plain field only declares a member that the target already has;
 *   <li>an {@link cezve.runtime.Added} member is new, and reflection does not show it;
 *   <li>{@code native original$name(…)} is the method that {@code name} replaced;
 *   <li>{@code init$(…)} stands for a constructor, and {@code clinit$()} for the static initialiser;
 *   <li>{@code getClass$}, {@code notify$} and {@code notifyAll$} stand for the final methods of {@code Object};
 *   <li>{@code get$name()} answers every read of the field {@code name} from outside the library.
 * </ul>
 *
 * A member that the target lacks fails the build. Patches have no static initialisers or field initialisers, their
 * constructors are ignored, and library code passes every access check.
 */
package cezve.runtime;
